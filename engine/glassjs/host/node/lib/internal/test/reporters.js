// How a run is reported: as a readable tree (spec) or as TAP, and to the file of results if there is one.
"use strict";

const { isColoured, print, show } = require("binding/test");
const { describeError, isComparison, writeEvent } = require("internal/test/results");
const { settings } = require("internal/test/settings");
const process = require("process");

const indented = (text, margin) => text.replace(/^(?=.)/gm, margin);
const shownChildren = (test) => test.children.filter((child) => !child.isFilteredOut);
const placeText = ({ file, line, column }) => `${file}:${line}:${column}`;

/** The runner's own frames say nothing about a test. */
const withoutBuiltIns = (stack) => stack.replace(/\n +at (.* \(<anonymous>\)|(async )?<anonymous>)(?= \{$|$)/gm, "");

class Spec {
  #failures = [];
  #paint = isColoured() || settings.colour ? (code, text) => `\x1b[${code}m${text}\x1b[39m` : (code, text) => text;

  #print(test, text) {
    print(`${indented(text, "  ".repeat(test.path.length - 1))}\n`);
  }

  #title(test, name) {
    const [colour, symbol] = test.skip ? [90, "﹣"] : test.failure ? [31, "✖"] : [32, "✔"];
    const time = test.hasStarted ? this.#paint(90, ` (${test.duration.toFixed(1)}ms)`) : "";
    const reason = test.skip ?? test.todo;
    const note = reason === true ? (test.skip ? "SKIP" : "TODO") : reason;
    return `${this.#paint(colour, `${symbol} ${name}`)}${time}${note ? ` # ${note}` : ""}`;
  }

  heading(test) {
    if (shownChildren(test).length > 0) this.#print(test, `▶ ${test.name}`);
  }

  ended(test) {
    this.#print(test, this.#title(test, test.name));
    if (test.failure && test.failure.type !== "subtestsFailed") {
      this.#print(test, `${indented(withoutBuiltIns(show(test.failure.cause)), "  ")}\n`);
      if (test.isFailing) this.#failures.push(test);
    }
    for (const message of test.diagnostics) this.#print(test, this.#paint(34, `ℹ ${message}`));
  }

  concluded(root, lines) {
    for (const line of [...root.diagnostics, ...lines]) print(`${this.#paint(34, `ℹ ${withoutBuiltIns(line)}`)}\n`);
    if (lines.length === 0 || this.#failures.length === 0) return;
    print(`\n${this.#paint(31, "✖ failing tests:")}\n`);
    for (const { path, place } of this.#failures) {
      print(`  ${path.join(" > ")}${place ? ` (${placeText(place)})` : ""}\n`);
    }
  }
}

const TAP_ESCAPES = { "\b": "\\b", "\f": "\\f", "\t": "\\t", "\n": "\\n", "\r": "\\r", "\v": "\\v" };
const tapEscaped = (text) => text.replace(/[\b\f\t\n\r\v]/g, (each) => TAP_ESCAPES[each]).replace(/[\\#]/g, "\\$&");

function yamlField([key, value]) {
  if (value === null) return `${key}: ~`;
  if (typeof value === "number" || typeof value === "boolean") return `${key}: ${value}`;
  const text = typeof value === "string" ? value : show(value);
  if (text.includes("\n")) return `${key}: |-\n${text.replace(/^/gm, "  ")}`;
  return `${key}: ${text.includes("'") ? JSON.stringify(text) : `'${text}'`}`;
}

function failureFields({ failure: { type, cause }, place }) {
  const { message, name, places = [] } = describeError(cause);
  const fields = { location: place && placeText(place), failureType: type, error: message };
  Object.assign(fields, { code: cause?.code ?? "ERR_TEST_FAILURE", name: name === "Error" ? undefined : name });
  if (name && isComparison(cause)) {
    Object.assign(fields, { expected: cause.expected, actual: cause.actual, operator: cause.operator });
  }
  return { ...fields, stack: places.map(placeText).join("\n") || undefined };
}

class Tap {
  #counts = [0]; // of the tests that have been reported at each depth

  constructor() {
    if (settings.summary !== false) print("TAP version 13\n");
  }

  #print(depth, text) {
    print(`${text.replace(/^/gm, "    ".repeat(depth))}\n`);
  }

  heading(test) {
    this.#print(test.path.length - 1, `# Subtest: ${tapEscaped(test.name)}`);
    this.#counts.push(0);
  }

  ended(test) {
    const depth = test.path.length - 1;
    const children = this.#counts.pop();
    if (children > 0) this.#print(depth + 1, `1..${children}`);
    const reason = test.skip ?? test.todo;
    const why = reason === true ? "" : ` ${tapEscaped(String(reason))}`;
    const note = reason ? ` # ${test.skip ? "SKIP" : "TODO"}${why}` : "";
    const fields = { duration_ms: test.duration, type: test.isSuite && "suite" };
    if (test.failure) Object.assign(fields, failureFields(test));
    const yaml = Object.entries(fields).filter(([, value]) => value !== undefined).map(yamlField);
    this.#print(depth, `${test.failure ? "not ok" : "ok"} ${++this.#counts[depth]} - ${tapEscaped(test.name)}${note}`);
    this.#print(depth, ["---", ...yaml, "..."].join("\n").replace(/^/gm, "  "));
    for (const message of test.diagnostics) this.#print(depth, `# ${tapEscaped(message)}`);
  }

  concluded(root, lines) {
    print(`1..${this.#counts[0]}\n`);
    for (const line of [...root.diagnostics, ...lines]) print(`# ${tapEscaped(line)}\n`);
  }
}

/** Counts the tests, and passes each event on. */
class Reporters {
  #style = new ((settings.reporter ?? (process.stdout.isTTY ? "spec" : "tap")) === "tap" ? Tap : Spec)();
  #counts = { tests: 0, suites: 0, passed: 0, failed: 0, cancelled: 0, skipped: 0, todo: 0 };

  started({ path }) {
    writeEvent({ event: "start", path });
  }

  heading(test) {
    this.#style.heading(test);
  }

  ended(test) {
    const { path, place, outcome, duration, failure, isSuite } = test;
    this.#counts[isSuite ? "suites" : "tests"]++;
    if (!isSuite) this.#counts[outcome]++;
    this.#style.ended(test);
    if (!settings.results) return;
    const error = failure && failure.type !== "subtestsFailed" ? describeError(failure.cause) : undefined;
    writeEvent({ event: "end", path, place, isSuite, outcome, duration, error });
  }

  concluded(root, duration) {
    const { tests, suites, passed: pass, failed: fail, cancelled, skipped, todo } = this.#counts;
    const totals = Object.entries({ tests, suites, pass, fail, cancelled, skipped, todo, duration_ms: duration });
    this.#style.concluded(root, settings.summary === false ? [] : totals.map((entry) => entry.join(" ")));
  }
}

module.exports = { Reporters };
