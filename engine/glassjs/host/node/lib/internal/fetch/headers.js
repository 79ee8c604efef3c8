// `Headers` of the Fetch standard.
"use strict";

const { isToken } = require("internal/http/fields");
const { INSPECT, checkArgumentCount, defineInterface } = require("internal/web_idl");

/** A map from each name in lower case to `{ name, values }`. */
let fieldsOf;
let makeImmutable;

function byteString(value) {
  const text = `${value}`;
  const index = text.search(/[^\0-\xff]/);
  if (index < 0) return text;
  const fault = `the character at index ${index} has a value of ${text.charCodeAt(index)} which is greater than 255`;
  throw new TypeError(`Cannot convert argument to a ByteString because ${fault}.`);
}

function checkName(method, given) {
  const name = byteString(given);
  if (!isToken(name)) throw new TypeError(`Headers.${method}: "${name}" is an invalid header name.`);
  return name;
}

function checkValue(method, given) {
  const value = /[^\t\n\r ](?:.*[^\t\n\r ])?/s.exec(byteString(given))?.[0] ?? "";
  if (/[\0\r\n]/.test(value)) throw new TypeError(`Headers.${method}: "${value}" is an invalid header value.`);
  return value;
}

/** For a name and a value that are known to be valid. */
function addField(fields, name, value) {
  const key = name.toLowerCase();
  if (fields.has(key)) fields.get(key).values.push(value);
  else fields.set(key, { name, values: [value] });
}

const joined = (key, { values }) => values.join(key === "cookie" ? "; " : ", ");

class Headers {
  #fields = new Map();
  #sorted = null;
  #isImmutable = false;

  static {
    fieldsOf = (headers) => headers.#fields;
    makeImmutable = (headers, like) => {
      headers.#isImmutable = like?.#isImmutable ?? true;
    };
  }

  constructor(init = undefined) {
    if (init === undefined) return;
    if (Object(init) !== init) throw new TypeError("Headers constructor: the argument must be a sequence or a record.");
    if (#fields in init) {
      for (const [key, { name, values }] of init.#fields) this.#fields.set(key, { name, values: [...values] });
      return;
    }
    for (const entry of typeof init[Symbol.iterator] === "function" ? init : Object.entries(init)) {
      const pair = Object(entry) === entry ? [...entry] : [entry];
      if (pair.length !== 2) {
        throw new TypeError(`Headers constructor: expected name/value pair to be length 2, found ${pair.length}.`);
      }
      addField(this.#fields, checkName("append", pair[0]), checkValue("append", pair[1]));
    }
  }

  #changing() {
    if (this.#isImmutable) throw new TypeError("immutable");
    this.#sorted = null;
    return this.#fields;
  }

  #pairs() {
    return (this.#sorted ??= [...this.#fields.keys()].sort().flatMap((key) => {
      const field = this.#fields.get(key);
      return key === "set-cookie" ? field.values.map((value) => [key, value]) : [[key, joined(key, field)]];
    }));
  }

  append(name, value) {
    checkArgumentCount(arguments.length, "name", "value");
    addField(this.#changing(), checkName("append", name), checkValue("append", value));
  }

  delete(name) {
    this.#changing().delete(checkName("delete", name).toLowerCase());
  }

  get(name) {
    const key = checkName("get", name).toLowerCase();
    return this.#fields.has(key) ? joined(key, this.#fields.get(key)) : null;
  }

  has(name) {
    return this.#fields.has(checkName("has", name).toLowerCase());
  }

  set(given, value) {
    checkArgumentCount(arguments.length, "name", "value");
    const name = checkName("set", given);
    this.#changing().set(name.toLowerCase(), { name, values: [checkValue("set", value)] });
  }

  getSetCookie() {
    return [...(this.#fields.get("set-cookie")?.values ?? [])];
  }

  *entries() {
    for (let index = 0; index < this.#pairs().length; index++) yield [...this.#pairs()[index]];
  }

  [INSPECT](depth, options, inspect) {
    const shown = [...this.#fields].map(([key, field]) => [field.name, joined(key, field)]);
    return `Headers ${inspect(Object.fromEntries(shown), options)}`;
  }
}

/** Gives a class that has `entries` the rest of Web IDL's iteration over pairs. */
function definePairIteration(constructor) {
  const { entries } = constructor.prototype;
  Object.assign(constructor.prototype, {
    *keys() {
      for (const [key] of entries.call(this)) yield key;
    },
    *values() {
      for (const [, value] of entries.call(this)) yield value;
    },
    forEach(callback, thisValue = undefined) {
      if (typeof callback !== "function")
        throw new TypeError(`${constructor.name}.forEach: the callback is not a function.`);
      for (const [key, value] of entries.call(this)) callback.call(thisValue, value, key, this);
    },
  });
  Object.defineProperty(constructor.prototype, Symbol.iterator, { value: entries, writable: true, configurable: true });
}

definePairIteration(Headers);
defineInterface(Headers);

module.exports = { Headers, addField, byteString, definePairIteration, fieldsOf, joined, makeImmutable };
