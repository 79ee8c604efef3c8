// A reporter for mocha, which writes node:test's file of results and tells a debugger of each failure.
"use strict";

const { announceFailure, print } = require("binding/test");
const { describeError, writeEvent } = require("internal/test/results");
const { isSelected } = require("internal/test/settings");

function keepSelected(suite) {
  suite.tests = suite.tests.filter((test) => isSelected(test.titlePath()));
  suite.suites.forEach(keepSelected);
}

function report(test, outcome, error) {
  const path = test.titlePath();
  print(`${{ passed: "✔", failed: "✖", skipped: "﹣" }[outcome]} ${path.join(" > ")}\n`);
  if (error) print(`${error.message.replace(/^/gm, "  ")}\n`);
  writeEvent({ event: "end", path, outcome, duration: test.duration ?? 0, error });
}

module.exports = class MochaReporter {
  constructor(runner) {
    keepSelected(runner.suite);
    runner.on("test", (test) => writeEvent({ event: "start", path: test.titlePath() }));
    runner.on("pass", (test) => report(test, "passed"));
    runner.on("pending", (test) => report(test, "skipped"));
    runner.on("fail", (test, error) => {
      announceFailure(error);
      report(test, "failed", describeError(error));
    });
  }
};
