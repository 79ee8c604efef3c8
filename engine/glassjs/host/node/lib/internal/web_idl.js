// What Web IDL asks of the classes that come from the web's standards, and how Node prints their instances.
"use strict";

const { codedError } = require("binding/errors");

const INSPECT = Symbol.for("nodejs.util.inspect.custom");

/**
 * Makes a class's members enumerable, and gives it its tag. `shown` names the getters that `inspect` lists, or is a
 * function from an instance to its fields.
 */
function defineInterface(constructor, shown = undefined) {
  const { prototype } = constructor;
  for (const name of Object.getOwnPropertyNames(prototype)) {
    if (name !== "constructor") Object.defineProperty(prototype, name, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: constructor.name, configurable: true });
  if (shown === undefined) return;
  function inspectInterface(depth, options, inspect) {
    if (depth < 0) return this;
    const fields =
      typeof shown === "function" ? shown(this) : Object.fromEntries(shown.map((name) => [name, this[name]]));
    return `${this.constructor.name} ${inspect(fields, { ...options, depth })}`;
  }
  Object.defineProperty(prototype, INSPECT, { value: inspectInterface, writable: true, configurable: true });
}

/** `checkArgumentCount(arguments.length, "type", "listener")` */
function checkArgumentCount(count, ...names) {
  if (count >= names.length) return;
  const listed = names.map((name) => `"${name}"`).join(" and ");
  throw codedError(
    TypeError,
    "ERR_MISSING_ARGS",
    `The ${listed} argument${names.length > 1 ? "s" : ""} must be specified`,
  );
}

/** A constructor that only the library may call takes this as its first argument. */
const FROM_LIBRARY = Symbol("from the library");

function checkConstructedByLibrary(token) {
  if (token !== FROM_LIBRARY) throw codedError(TypeError, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor");
}

module.exports = { FROM_LIBRARY, INSPECT, checkArgumentCount, checkConstructedByLibrary, defineInterface };
