// Between callbacks and promises.
"use strict";

const { checkFunction, checkObject, codedError, invalidArgument } = require("binding/errors");

const CUSTOM = Symbol.for("nodejs.util.promisify.custom");
const RESULT_NAMES = Symbol("customPromisifyArgs");

/** After `nameResults(read, ["bytesRead", "buffer"])`, the promisified function gives an object with those keys. */
function nameResults(callbackForm, names) {
  return Object.defineProperty(callbackForm, RESULT_NAMES, { value: names });
}

const asOwnPromiseForm = (form) => Object.defineProperty(form, CUSTOM, { value: form, configurable: true });

function promisify(original) {
  const custom = checkFunction("original", original)[CUSTOM];
  if (custom) return asOwnPromiseForm(checkFunction("util.promisify.custom", custom));
  const names = original[RESULT_NAMES];
  function promised(...values) {
    return new Promise((resolve, reject) => {
      function settle(error, ...results) {
        if (error) reject(error);
        else if (names === undefined || results.length < 2) resolve(results[0]);
        else resolve(Object.fromEntries(names.map((name, index) => [name, results[index]])));
      }
      Reflect.apply(original, this, [...values, settle]);
    });
  }
  Object.setPrototypeOf(asOwnPromiseForm(promised), Object.getPrototypeOf(original));
  return Object.defineProperties(promised, Object.getOwnPropertyDescriptors(original));
}

promisify.custom = CUSTOM;

/** A callback could not tell a falsy reason from success. */
function asFailure(reason) {
  if (reason) return reason;
  const error = codedError(Error, "ERR_FALSY_VALUE_REJECTION", "Promise was rejected with falsy value");
  return Object.assign(error, { reason });
}

function callbackify(original) {
  const { nextTick } = require("binding/loop");
  const properties = Object.getOwnPropertyDescriptors(checkFunction("original", original));
  if (typeof properties.length?.value === "number") properties.length.value++;
  if (typeof properties.name?.value === "string") properties.name.value += "Callbackified";
  function withCallback(...values) {
    const callback = checkFunction("last argument", values.pop()).bind(this);
    Reflect.apply(original, this, values).then(
      (result) => nextTick(callback, null, result),
      (reason) => nextTick(callback, asFailure(reason)),
    );
  }
  return Object.defineProperties(withCallback, properties);
}

async function aborted(signal, resource) {
  const { checkSignal, whenAborted } = require("internal/abort");
  if (checkSignal("signal", signal) === undefined) {
    throw invalidArgument("signal", "an instance of AbortSignal", signal);
  }
  if (Object(resource) !== resource) checkObject("resource", resource);
  if (!signal.aborted) return new Promise((resolve) => whenAborted(signal, resolve));
}

module.exports = { aborted, callbackify, nameResults, promisify };
