// A reporter for mocha, which writes node:test's file of results and tells a debugger of each failure.
"use strict";

const { announceFailure, print } = require("binding/test");
const { describeError, writeEvent } = require("internal/test/results");
const { isSelected, settings } = require("internal/test/settings");

/** A project's configuration may add files to the one that is asked for. */
const isInFile = (test) => !settings.file || !test.file || test.file === settings.file;

function keepSelected(suite) {
  suite.tests = suite.tests.filter((test) => isInFile(test) && isSelected(test.titlePath()));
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
