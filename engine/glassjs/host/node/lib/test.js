// node:test: the functions that declare tests. A declaration belongs to the suite or test whose code is running.
"use strict";

const { callerPlace } = require("binding/test");
const { defineLazy } = require("binding/lazy");
const { rootTest } = require("internal/test/harness");
const { HOOKS, Suite, Test, readDeclaration, running } = require("internal/test/tree");

const currentParent = () => running.getStore() ?? rootTest();

function declaring(Kind) {
  const declare = (flags, given) => {
    const parent = currentParent();
    const ended = parent.add(Kind, readDeclaration(given, flags, callerPlace()));
    return parent instanceof Suite ? Promise.resolve() : ended; // a suite's tests start only once its body has ended
  };
  const test = (name, options, body) => declare({}, [name, options, body]);
  for (const flag of ["skip", "todo", "only"]) test[flag] = (...given) => declare({ [flag]: true }, given);
  return test;
}

const test = declaring(Test);
const suite = declaring(Suite);
for (const kind of HOOKS) test[kind] = (body, options) => currentParent().addHook(kind, body, options);
Object.assign(test, { describe: suite, it: test, suite, test });
defineLazy(test, "internal/test/mock", ["mock"]);

module.exports = test;
