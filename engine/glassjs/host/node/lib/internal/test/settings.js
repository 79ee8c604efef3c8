// What `glassjs test` or an editor asks of this run. docs/testing.md has the format.
"use strict";

const { codedError } = require("binding/errors");
const process = require("process");

function readSettings() {
  const text = process.env.GLASSJS_TEST ?? "{}";
  delete process.env.GLASSJS_TEST; // it is not meant for the programs that a test starts
  try {
    return { ...JSON.parse(text) };
  } catch (error) {
    throw codedError(TypeError, "ERR_INVALID_ARG_VALUE", `GLASSJS_TEST is not JSON: ${error.message}`);
  }
}

const settings = readSettings();
const patterns = settings.patterns?.map(([source, flags]) => new RegExp(source, flags));

const startsWith = (path, start) => start.every((name, index) => name === path[index]);

/** Whether a test is asked for. Its path is the names of its suites, and then its own. */
function isSelected(path) {
  const { select, exclude } = settings;
  if (exclude?.some((each) => startsWith(path, each))) return false;
  if (select && !select.some((each) => startsWith(path, each) || startsWith(each, path))) return false;
  const names = () => path.flatMap((name, index) => [name, path.slice(0, index + 1).join(" ")]);
  return !patterns || names().some((name) => patterns.some((pattern) => name.search(pattern) >= 0));
}

module.exports = { isSelected, settings };
