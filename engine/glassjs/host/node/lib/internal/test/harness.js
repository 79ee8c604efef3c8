// The root of the tree of tests. It ties the run to the process: uncaught errors, the end of the loop, the exit code.
"use strict";

const { show } = require("binding/test");
const { Reporters } = require("internal/test/reporters");
const { settings } = require("internal/test/settings");
const { Failure, Test, now, running } = require("internal/test/tree");
const process = require("process");

const STILL_PENDING = "Promise resolution is still pending but the event loop has already resolved";

class Root extends Test {
  reporter = new Reporters();
  #started = now();
  #isOpen = false;
  #hasCleanedUp = false;
  #hasFailed = false;

  constructor() {
    super(undefined, { name: "<root>", options: { timeout: settings.timeout } });
    this.runsOnlyMarked = Boolean(settings.only);
    for (const event of ["uncaughtException", "unhandledRejection"]) {
      process.on(event, (error) => this.#uncaught(event, error));
    }
    process.on("beforeExit", () => this.#runDry());
    process.on("exit", () => this.#conclude());
  }

  get mayStartChildren() {
    return this.#isOpen;
  }

  /** The file's own code runs to its end before the first test starts. */
  add(Kind, declaration) {
    const ended = super.add(Kind, declaration);
    if (this.children.length === 1) Promise.resolve().then(() => this.#open());
    const count = this.children.length;
    ended.then(() => this.#afterChild(count));
    return ended;
  }

  #open() {
    this.#isOpen = true;
    this.startChildren();
  }

  /** The `after` hooks cannot wait for the loop to run dry, since they may be what closes a server. */
  async #afterChild(count) {
    if (count < this.children.length || this.hooks.after.length === 0) return;
    await new Promise(require("binding/loop").setImmediate); // a module may declare more after `await test(...)`
    if (count === this.children.length) this.#cleanUpOnce();
  }

  #cleanUpOnce() {
    if (!this.#hasCleanedUp) running.run(this, () => this.cleanUp(this.hooks.after));
    this.#hasCleanedUp = true;
  }

  /** For a subtest whose parent has ended. As in Node it runs, and cannot pass. */
  addOrphan(Kind, declaration) {
    const failure = new Failure("parentAlreadyFinished", "test could not be started because its parent finished");
    const body = async (context) => {
      await declaration.body?.call(context, context, () => {});
      throw failure;
    };
    return this.add(Kind, { ...declaration, body });
  }

  #uncaught(event, error) {
    const test = running.getStore();
    if (test && test !== this && !test.hasEnded) return test.stop(Failure.of(event, error));
    if (test === this && this.abandonHook) return this.abandonHook(error);
    if (this.children.length === 0) throw error;
    const owner = test?.parent ? `Test "${test.name}"` : "Code outside any test";
    const what = error instanceof Failure ? error.cause : show(error);
    this.#complain(`Error: ${owner} caused an ${event} while it was not running as a test: ${what}`);
  }

  #complain(message) {
    this.#hasFailed = true;
    this.diagnostics.push(message);
  }

  #cancelChildren(words) {
    this.#isOpen = false;
    for (const child of this.children) child.cancel(words);
  }

  #runDry() {
    this.#cancelChildren(STILL_PENDING);
    this.#open();
    this.#cleanUpOnce();
  }

  #conclude() {
    this.#cancelChildren("the process has exited before the test finished");
    if (this.failure && !this.children.some((child) => child.failure === this.failure)) {
      this.#complain(`Error: A hook of the file has failed: ${show(this.failure.cause)}`);
    }
    this.reporter.concluded(this, now() - this.#started);
    if (this.#hasFailed || this.children.some((child) => child.isFailing)) process.exitCode ||= 1;
  }
}

let root;

module.exports = { rootTest: () => (root ??= new Root()) };
