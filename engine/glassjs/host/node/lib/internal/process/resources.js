// The working folder, the mask for new files, and the use of time and memory.
"use strict";

const { checkInteger, checkNumber, checkObject, checkString, invalidValue, systemError } = require("binding/errors");
const system = require("binding/system");
const process = require("process");

function chdir(directory) {
  if (checkString("directory", directory).includes("\0")) {
    throw systemError("ENOENT", "chdir", process.cwd(), directory);
  }
  try {
    system.chdir(directory);
  } catch (error) {
    throw systemError(error.code, "chdir", process.cwd(), directory);
  }
}

function umask(mask) {
  if (mask === undefined) {
    const current = system.umask(0o077);
    system.umask(current);
    return current;
  }
  if (typeof mask === "string" && !/^[0-7]+$/.test(mask)) {
    throw invalidValue("mask", mask, "must be a 32-bit unsigned integer or an octal string");
  }
  return system.umask(
    checkInteger("mask", typeof mask === "string" ? parseInt(mask, 8) : mask, 0, 2 ** 32 - 1) & 0o777,
  );
}

function cpuUsage(earlier = { user: 0, system: 0 }) {
  checkObject("prevValue", earlier);
  const usage = system.resourceUsage();
  return {
    user: usage.userCPUTime - checkNumber("prevValue.user", earlier.user),
    system: usage.systemCPUTime - checkNumber("prevValue.system", earlier.system),
  };
}

/** JavaScript's objects are Python's, so there is no separate heap to measure. */
function memoryUsage() {
  const rss = system.residentSize();
  return { rss, heapTotal: rss, heapUsed: rss, external: 0, arrayBuffers: 0 };
}

module.exports = {
  chdir,
  umask,
  cpuUsage,
  memoryUsage,
  resourceUsage: () => system.resourceUsage(),
  availableMemory: () => require("os").freemem(),
  constrainedMemory: () => 0, // which stands for an unknown limit
};
