// The file of results that `glassjs test` and editors read: a line of JSON for each event. See docs/testing.md.
"use strict";

const { appendLine, placesOf, show, spread } = require("binding/test");
const { settings } = require("internal/test/settings");

function writeEvent(event) {
  if (settings.results) appendLine(settings.results, JSON.stringify(event));
}

const isComparison = (error) => error.actual !== undefined || error.expected !== undefined;

/** What was thrown, as text. */
function describeError(error) {
  if (typeof error !== "object" || error === null) return { message: typeof error === "string" ? error : show(error) };
  const message = typeof error.message === "string" ? error.message : show(error);
  const described = { name: typeof error.name === "string" ? error.name : undefined, message, places: placesOf(error) };
  if (!isComparison(error)) return described;
  const areTexts = typeof error.actual === "string" && typeof error.expected === "string";
  const [actual, expected] = [error.actual, error.expected].map((value) => (areTexts ? value : spread(value)));
  return { ...described, actual, expected };
}

module.exports = { describeError, isComparison, writeEvent };
