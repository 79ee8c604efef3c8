// The operations on a file's whole content.
"use strict";

const { codedError, notSupported } = require("binding/errors");
const { writeOutput } = require("binding/fs");
const { booleanOption, bytesOf, fileOf, flagsOf, modeOf, optionsOf } = require("internal/fs/arguments");
const { Transfer } = require("internal/fs/operations");

function readFile(file, options) {
  const { encoding, flag, signal } = optionsOf(options);
  const finish = (data) => {
    if (typeof data !== "number") return encoding ? data.toString(encoding) : data;
    throw codedError(RangeError, "ERR_FS_FILE_TOO_LARGE", `File size (${data}) is greater than a Buffer can hold`);
  };
  return new Transfer("readFile", [fileOf(file), flagsOf(flag, "r")], finish, signal);
}

function writeWhole(usualFlag, given, data, givenOptions) {
  const options = optionsOf(givenOptions);
  const bytes = bytesOf("data", data, options.encoding);
  const flush = options.flush !== null && booleanOption(options, "flush");
  const values = [fileOf(given), bytes, flagsOf(options.flag, usualFlag), modeOf(options.mode, 0o666), flush];
  if (values[0] !== 1 && values[0] !== 2) return new Transfer("writeFile", values, undefined, options.signal);
  if (flush) throw notSupported("the flush option for a standard stream");
  if (options.signal?.aborted) throw require("internal/abort").abortErrorOf(options.signal);
  return writeOutput(values[0], bytes);
}

module.exports = {
  readFile,
  writeFile: (file, data, options) => writeWhole("w", file, data, options),
  appendFile: (file, data, options) => writeWhole("a", file, data, options),
};
