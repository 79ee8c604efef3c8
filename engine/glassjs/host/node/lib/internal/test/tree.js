// The tree of tests. Each node queues its children, runs its hooks and its body, and is reported in the order of
// declaration, whenever it has ended.
"use strict";

const { AsyncLocalStorage } = require("async_hooks");
const { checkFunction, checkInteger, checkNumber, invalidArgument } = require("binding/errors");
const { clearTimeout, setTimeout } = require("binding/loop");
const { announceFailure } = require("binding/test");
const { abortErrorOf, checkSignal, whenAborted } = require("internal/abort");
const { SuiteContext, TestContext } = require("internal/test/contexts");
const { isSelected, settings } = require("internal/test/settings");
const process = require("process");

const HOOKS = ["after", "afterEach", "before", "beforeEach"];
const CANCELLATIONS = ["cancelledByParent", "testAborted", "testTimeoutFailure"];
const LONGEST_TIMEOUT = 2 ** 31 - 1;
const ONLY_IS_OFF = "'only' and 'runOnly' require the --test-only command-line option.";

/** The test or suite whose code is running. It follows that code through timers and promises. */
const running = new AsyncLocalStorage();

const { hrtime } = process;
function now() {
  const [seconds, nanoseconds] = hrtime();
  return seconds * 1e3 + nanoseconds / 1e6;
}

/** Why a test has not passed. The cause is what it threw, or the runner's own words. */
class Failure {
  constructor(type, cause) {
    this.type = type;
    this.cause = cause;
  }

  static of(type, thrown) {
    return thrown instanceof Failure ? thrown : new Failure(type, thrown);
  }

  /** As `t.error` shows it. */
  toError() {
    const error = new Error(this.cause?.message ?? String(this.cause), { cause: this.cause });
    return Object.assign(error, { code: "ERR_TEST_FAILURE", failureType: this.type });
  }
}

function checkLimits({ signal, timeout }) {
  checkSignal("options.signal", signal);
  if (timeout != null && timeout !== Infinity) checkNumber("options.timeout", timeout, 0, LONGEST_TIMEOUT);
}

/** Each of the name, the options and the body may be left out. */
function readDeclaration([name, options, body], flags, place) {
  if (typeof name === "function") [name, body] = [undefined, name];
  else if (typeof name === "object" && name !== null) [name, options, body] = [undefined, name, options];
  else if (typeof options === "function") [options, body] = [undefined, options];
  options = { ...(typeof options === "object" ? options : {}), ...flags };
  checkLimits(options);
  if (typeof body !== "function") body = undefined;
  return { name: typeof name === "string" && name ? name : body?.name || "<anonymous>", options, body, place };
}

function readConcurrency(concurrency, inherited) {
  if (typeof concurrency === "number") return checkInteger("options.concurrency", concurrency, 1, 2 ** 32 - 1);
  if (typeof concurrency === "boolean") return concurrency ? Infinity : 1;
  if (concurrency != null) throw invalidArgument("options.concurrency", "one of type boolean or number", concurrency);
  return inherited;
}

/** Calls `stop(failure)` when the time is up or the signal aborts. Returns a function that ends the watch. */
function watchLimits({ timeout, signal }, stop) {
  const expire = () => stop(new Failure("testTimeoutFailure", `test timed out after ${timeout}ms`));
  const isTimed = timeout != null && timeout !== Infinity && settings.timeouts !== false;
  const timer = isTimed ? setTimeout(expire, timeout).unref() : undefined;
  const unlisten = whenAborted(signal, () => stop(new Failure("testAborted", signal.reason ?? abortErrorOf(signal))));
  return () => {
    clearTimeout(timer);
    unlisten();
  };
}

/** A body with a second parameter says that it has ended by calling that. */
function callBody(body, context, owner) {
  if (body.length < 2) return Reflect.apply(body, context, [context]);
  let calls = 0;
  let settle;
  const ended = new Promise((resolve, reject) => (settle = (error) => (error ? reject(error) : resolve())));
  const done = (error) => {
    if (++calls === 1) settle(error);
    else if (calls === 2) throw new Failure("multipleCallbackInvocations", "callback invoked multiple times");
  };
  if (typeof Reflect.apply(body, context, [context, done])?.then === "function") {
    owner.fail(new Failure("callbackAndPromisePresent", "passed a callback but also returned a Promise"));
  }
  return ended;
}

class Test {
  children = [];
  diagnostics = [];
  failure;
  duration = 0;
  hasStarted = false;
  hasReturned = false; // its body
  hasEnded = false;
  isFilteredOut = false;
  runsOnlyMarked = false; // of its children
  plan;
  assertions = 0;
  mocks;
  #queue = []; // the children that have not started are those from #next on
  #next = 0;
  #active = 0;
  #reported = 0; // children
  #isAnnounced = false;
  #controller;
  #context;
  #resolveEnded;
  #resolveStopped;
  #setUp; // the `before` hooks that are under way

  constructor(parent, { name, options, body, place }) {
    Object.assign(this, { parent, name, body, place, signal: options.signal, only: options.only });
    this.root = parent?.root ?? this;
    this.path = parent ? [...parent.path, name] : [];
    this.skip = options.skip || undefined;
    this.todo = options.todo || undefined;
    this.timeout = options.timeout ?? parent?.timeout;
    this.concurrency = readConcurrency(options.concurrency, parent?.concurrency ?? 1);
    if (options.plan !== undefined) this.plan = checkInteger("count", options.plan, 0, 2 ** 32 - 1);
    const { beforeEach = [], afterEach = [] } = parent?.hooks ?? {};
    this.hooks = { before: [], after: [], beforeEach: [...beforeEach], afterEach: [...afterEach] };
    this.inheritedAfterEach = afterEach.length;
    this.ended = new Promise((resolve) => (this.#resolveEnded = resolve));
    this.stopped = new Promise((resolve) => (this.#resolveStopped = resolve));
    if ((this.only || parent?.runsOnlyMarked) && !settings.only) this.diagnostics.push(ONLY_IS_OFF);
  }

  get context() {
    return (this.#context ??= this instanceof Suite ? new SuiteContext(this) : new TestContext(this));
  }

  /** Aborts when the test has ended, or is cancelled. */
  get endSignal() {
    this.#controller ??= new (require("internal/abort_controller").AbortController)();
    if (this.hasEnded || this.isCancelled) this.#controller.abort();
    return this.#controller.signal;
  }

  get isCancelled() {
    return CANCELLATIONS.includes(this.failure?.type);
  }

  /** Whether it makes its parent, and the whole run, fail. */
  get isFailing() {
    return this.failure !== undefined && !this.todo;
  }

  get outcome() {
    if (this.skip) return "skipped";
    if (this.todo) return "todo";
    return this.isCancelled ? "cancelled" : this.failure ? "failed" : "passed";
  }

  // Children

  /** Returns a promise of the child's end. */
  add(Kind, declaration) {
    if (this.hasEnded && this.parent) return this.root.addOrphan(Kind, declaration);
    const child = new Kind(this, declaration);
    this.children.push(child);
    this.#queue.push(child);
    child.build();
    this.startChildren();
    return child.ended;
  }

  addSubtest(given, place) {
    return this.add(Test, readDeclaration(given, {}, place));
  }

  get mayStartChildren() {
    return true;
  }

  startChildren() {
    while (this.mayStartChildren && this.#active < this.concurrency && this.#next < this.#queue.length) {
      const child = this.#queue[this.#next++];
      if (child.hasEnded) continue;
      this.#active++;
      child.ended.then(() => {
        this.#active--;
        this.startChildren();
      });
      running.run(child, () => child.run());
    }
  }

  /** Whether the filters let it run. */
  get isWanted() {
    return isSelected(this.path) && this.isMarkedIfNeeded;
  }

  get isMarkedIfNeeded() {
    return !settings.only || !this.parent.runsOnlyMarked || Boolean(this.only);
  }

  build() {}

  // Hooks

  addHook(kind, body, options = {}) {
    checkFunction("fn", body);
    checkLimits(options ?? {});
    const hook = { kind, body, timeout: options?.timeout, signal: options?.signal };
    const hooks = this.hooks[kind];
    if (kind === "afterEach") hooks.splice(hooks.length - this.inheritedAfterEach, 0, hook);
    else if (kind !== "before" || this instanceof Suite) hooks.push(hook);
    else this.#startSetUp(hook);
  }

  /** A test is under way already when it gets a `before` hook, which so runs at once. Its children wait for it. */
  #startSetUp(hook) {
    const done = running.run(this, () => this.runHooks([hook]));
    this.#setUp = Promise.all([this.#setUp, done]);
    this.#setUp.catch((failure) => this.fail(failure));
  }

  /** The hooks get this test's context. The first that fails ends the list. */
  async runHooks(hooks) {
    for (const hook of hooks) {
      let unwatch;
      try {
        await new Promise((resolve, reject) => {
          unwatch = watchLimits(hook, () => reject(`failed running ${hook.kind} hook`));
          this.abandonHook = reject;
          Promise.resolve(callBody(hook.body, this.context, this)).then(resolve, reject);
        });
      } catch (error) {
        throw Failure.of("hookFailed", error);
      } finally {
        unwatch();
        this.abandonHook = undefined;
      }
    }
  }

  async cleanUp(hooks) {
    try {
      await this.runHooks(hooks);
    } catch (failure) {
      this.fail(failure);
    }
  }

  // Running

  /** The first failure is the one that counts. */
  fail(failure) {
    if (this.failure !== undefined || this.hasEnded) return;
    if (!this.todo) announceFailure(failure.cause);
    this.failure = failure;
  }

  /** Fails it without waiting for its code to end. */
  stop(failure) {
    this.fail(failure);
    this.abandonHook?.(failure);
    this.#resolveStopped();
    this.#controller?.abort();
  }

  cancel(words) {
    if (this.hasEnded) return;
    if (!this.hasStarted && !this.isWanted) this.isFilteredOut = true;
    else this.stop(new Failure("cancelledByParent", words));
    this.end();
  }

  async run() {
    const started = now();
    this.hasStarted = true;
    this.isFilteredOut = !this.isWanted;
    if (this.signal?.aborted) this.fail(new Failure("testAborted", this.signal.reason));
    if (this.isFilteredOut || this.skip || this.failure) {
      await undefined;
    } else {
      this.root.reporter.started(this);
      try {
        if (this.parent.#setUp) await this.parent.#setUp;
        await this.perform();
      } catch (error) {
        this.fail(Failure.of("testCodeFailure", error));
      }
      await this.tearDown();
    }
    if (this.hasEnded) return;
    this.duration = now() - started;
    this.end();
  }

  /** Waits for the work, or until the test is stopped. */
  async withinLimits(work) {
    const unwatch = watchLimits(this, (failure) => this.stop(failure));
    try {
      await Promise.race([work(), this.stopped]);
    } finally {
      unwatch();
    }
  }

  async perform() {
    const { beforeEach } = this.parent.hooks;
    if (beforeEach.length > 0) await this.runHooks(beforeEach);
    await this.withinLimits(() => this.body && callBody(this.body, this.context, this));
    this.hasReturned = true;
    if (this.plan !== undefined && this.plan !== this.assertions) {
      const words = `plan expected ${this.plan} assertions but received ${this.assertions}`;
      this.fail(new Failure("testCodeFailure", words));
    }
  }

  async tearDown() {
    if (!this.skip) await this.cleanUp(this.parent.hooks.afterEach);
    await this.cleanUp(this.hooks.after);
  }

  end() {
    for (const child of this.children) child.cancel("test did not finish before its parent and was cancelled");
    const failed = this.children.filter((child) => child.isFailing).length;
    if (failed > 0) this.fail(new Failure("subtestsFailed", `${failed} subtest${failed > 1 ? "s" : ""} failed`));
    this.hasEnded = true;
    this.#controller?.abort();
    this.mocks?.reset();
    this.root.reportChildren();
    this.#resolveEnded();
  }

  // Reporting

  /** Reports each descendant that has ended, up to the first that has not. */
  reportChildren() {
    for (; this.#reported < this.children.length; this.#reported++) {
      const child = this.children[this.#reported];
      if (child.isFilteredOut) continue;
      child.reportChildren();
      if (!child.hasEnded) return;
      child.#announce();
      this.root.reporter.ended(child);
    }
  }

  #announce() {
    if (this.#isAnnounced || !this.parent) return;
    this.#isAnnounced = true;
    this.parent.#announce();
    this.root.reporter.heading(this);
  }
}

/** Its body runs when it is declared, and only declares. */
class Suite extends Test {
  isSuite = true;
  #built;
  #isOpen = false;

  build() {
    if (this.skip || !this.body) return;
    const declare = async () => running.run(this, () => Reflect.apply(this.body, this.context, [this.context]));
    this.#built = declare().catch((error) => this.fail(Failure.of("testCodeFailure", error)));
  }

  get mayStartChildren() {
    return this.#isOpen;
  }

  get isWanted() {
    if (this.failure) return true;
    return this.children.length > 0 ? this.children.some((child) => child.isWanted) : super.isWanted;
  }

  /** In a suite that is marked `only` all tests run, unless some of them are marked too. */
  add(Kind, declaration) {
    this.runsOnlyMarked ||= Boolean(settings.only && (declaration.options.only || !this.isMarkedIfNeeded));
    return super.add(Kind, declaration);
  }

  async run() {
    await this.#built;
    if (!this.hasEnded) await super.run();
  }

  async perform() {
    await this.runHooks(this.hooks.before);
    await this.withinLimits(async () => {
      this.#isOpen = true;
      this.startChildren();
      for (const child of this.children) await child.ended;
    });
  }

  async tearDown() {
    this.#isOpen = false;
    await this.cleanUp(this.hooks.after);
  }
}

module.exports = { Failure, HOOKS, Suite, Test, now, readDeclaration, running };
