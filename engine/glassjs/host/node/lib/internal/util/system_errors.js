// The names of the system's error numbers.
"use strict";

const { checkNumber, outOfRange, systemErrors } = require("binding/errors");

function getSystemErrorMap() {
  return new Map(Object.entries(systemErrors()).map(([name, [number, words]]) => [number, [name, words]]));
}

const errors = getSystemErrorMap();

function getSystemErrorName(number) {
  if (checkNumber("err", number) >= 0 || !Number.isSafeInteger(number)) {
    throw outOfRange("err", "a negative integer", number);
  }
  return errors.get(number)?.[0] ?? `Unknown system error ${number}`;
}

module.exports = { getSystemErrorMap, getSystemErrorName };
