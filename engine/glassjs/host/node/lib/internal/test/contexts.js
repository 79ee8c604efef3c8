// What the body of a suite, a test or a hook is given: the `t` of `test("name", (t) => {})`.
"use strict";

const { checkInteger, codedError } = require("binding/errors");
const { callerPlace } = require("binding/test");

const ASSERTIONS = `deepEqual deepStrictEqual doesNotMatch doesNotReject doesNotThrow equal fail ifError match
  notDeepEqual notDeepStrictEqual notEqual notStrictEqual rejects strictEqual throws ok`.split(/\s+/);

class SuiteContext {
  #suite;

  constructor(suite) {
    this.#suite = suite;
  }

  get signal() {
    return this.#suite.endSignal;
  }

  get name() {
    return this.#suite.name;
  }

  get fullName() {
    return this.#suite.path.join(" > ") || this.name;
  }
}

/** `node:assert`'s functions, counted for the test's plan. */
function countedAssertions(test) {
  const assert = require("assert");
  const counted = (name) => (...values) => {
    test.assertions++;
    return assert[name](...values);
  };
  return Object.fromEntries(ASSERTIONS.map((name) => [name, counted(name)]));
}

class TestContext extends SuiteContext {
  #test;
  #assert;

  constructor(test) {
    super(test);
    this.#test = test;
  }

  get error() {
    return this.#test.failure?.toError() ?? null;
  }

  get passed() {
    return this.#test.hasReturned && this.#test.failure === undefined;
  }

  get assert() {
    return (this.#assert ??= countedAssertions(this.#test));
  }

  get mock() {
    return (this.#test.mocks ??= new (require("internal/test/mock").MockTracker)());
  }

  diagnostic(message) {
    this.#test.diagnostics.push(String(message));
  }

  plan(count) {
    if (this.#test.plan !== undefined) throw codedError(Error, "ERR_TEST_FAILURE", "cannot set plan more than once");
    this.#test.plan = checkInteger("count", count, 0, 2 ** 32 - 1);
  }

  runOnly(isOn) {
    this.#test.runsOnlyMarked = Boolean(isOn);
  }

  skip(reason) {
    this.#test.skip = reason || true;
  }

  todo(reason) {
    this.#test.todo = reason || true;
  }

  test(name, options, body) {
    this.#test.assertions++;
    return this.#test.addSubtest([name, options, body], callerPlace());
  }

  before(body, options) {
    this.#test.addHook("before", body, options);
  }

  after(body, options) {
    this.#test.addHook("after", body, options);
  }

  beforeEach(body, options) {
    this.#test.addHook("beforeEach", body, options);
  }

  afterEach(body, options) {
    this.#test.addHook("afterEach", body, options);
  }
}

module.exports = { SuiteContext, TestContext };
