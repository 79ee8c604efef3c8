// The URL Standard's `URLSearchParams`.
"use strict";

const { checkFunction, codedError } = require("binding/errors");
const { parseForm, serializeForm } = require("binding/url");
const { INSPECT, checkArgumentCount, defineInterface } = require("internal/web_idl");

const scalarText = (value) => `${value}`.toWellFormed();

/** The pairs of name and value. A URL reads `isChanged` to learn that its query is out of date. */
class PairList {
  pairs = [];
  isChanged = false;

  read(search) {
    this.pairs = parseForm(search.startsWith("?") ? search.slice(1) : search);
    this.isChanged = false;
  }

  replace(pairs) {
    this.pairs = pairs;
    this.isChanged = true;
  }

  serialize() {
    return serializeForm(this.pairs);
  }
}

function toPair(item) {
  const pair = Object(item) === item && typeof item[Symbol.iterator] === "function" ? [...item] : [];
  if (pair.length === 2) return pair.map(scalarText);
  throw codedError(TypeError, "ERR_INVALID_TUPLE", "Each query pair must be an iterable [name, value] tuple");
}

function pairsOf(object) {
  const iterate = object[Symbol.iterator];
  if (iterate === undefined || iterate === null) return [...new Map(Object.entries(object).map(toPair))];
  if (typeof iterate !== "function") {
    throw codedError(TypeError, "ERR_ARG_NOT_ITERABLE", "Query pairs must be iterable");
  }
  return Array.from(object, toPair);
}

/** With no value, any value matches. */
function matcher(name, value) {
  const key = scalarText(name);
  const wanted = value === undefined ? undefined : scalarText(value);
  return (pair) => pair[0] === key && (wanted === undefined || pair[1] === wanted);
}

function braced(title, items, options) {
  if (items.length === 0) return `${title} {}`;
  const line = items.join(", ");
  const fits = !line.includes("\n") && line.length <= options.breakLength;
  return fits ? `${title} { ${line} }` : `${title} {\n  ${items.join(",\n  ")} }`;
}

class PairIterator {
  #list;
  #select;
  #index = 0;

  constructor(list, select) {
    this.#list = list;
    this.#select = select;
  }

  next() {
    const pair = this.#list.pairs[this.#index];
    if (pair === undefined) return { value: undefined, done: true };
    this.#index++;
    return { value: this.#select(pair), done: false };
  }

  [INSPECT](depth, options, inspect) {
    const items = this.#list.pairs.slice(this.#index).map((pair) => inspect(this.#select(pair), options));
    return braced(this[Symbol.toStringTag], items, options);
  }
}

Object.setPrototypeOf(PairIterator.prototype, Iterator.prototype);
Object.defineProperty(PairIterator.prototype, Symbol.toStringTag, { value: "URLSearchParams Iterator" });

let listOf;

class URLSearchParams {
  #list = new PairList();

  static {
    listOf = (params) => params.#list;
  }

  constructor(init = undefined) {
    if (Object(init) === init) this.#list.pairs = pairsOf(init);
    else if (init !== undefined && init !== null) this.#list.read(`${init}`);
  }

  get size() {
    return this.#list.pairs.length;
  }

  append(name, value) {
    checkArgumentCount(arguments.length, "name", "value");
    this.#list.pairs.push([scalarText(name), scalarText(value)]);
    this.#list.isChanged = true;
  }

  delete(name, value = undefined) {
    checkArgumentCount(arguments.length, "name");
    const matches = matcher(name, value);
    this.#list.replace(this.#list.pairs.filter((pair) => !matches(pair)));
  }

  get(name) {
    checkArgumentCount(arguments.length, "name");
    return this.#list.pairs.find(matcher(name))?.[1] ?? null;
  }

  getAll(name) {
    checkArgumentCount(arguments.length, "name");
    return this.#list.pairs.filter(matcher(name)).map((pair) => pair[1]);
  }

  has(name, value = undefined) {
    checkArgumentCount(arguments.length, "name");
    return this.#list.pairs.some(matcher(name, value));
  }

  set(name, value) {
    checkArgumentCount(arguments.length, "name", "value");
    const added = [scalarText(name), scalarText(value)];
    const matches = matcher(added[0]);
    const first = this.#list.pairs.findIndex(matches);
    const others = first < 0 ? this.#list.pairs : this.#list.pairs.filter((pair) => !matches(pair));
    others.splice(first < 0 ? others.length : first, 0, added);
    this.#list.replace(others);
  }

  sort() {
    this.#list.replace(this.#list.pairs.sort((a, b) => (a[0] < b[0] ? -1 : a[0] > b[0] ? 1 : 0)));
  }

  entries() {
    return new PairIterator(this.#list, (pair) => [pair[0], pair[1]]);
  }

  forEach(callback, self = undefined) {
    checkFunction("callback", callback);
    for (let index = 0; index < this.#list.pairs.length; index++) {
      const [name, value] = this.#list.pairs[index];
      Reflect.apply(callback, self, [value, name, this]);
    }
  }

  keys() {
    return new PairIterator(this.#list, (pair) => pair[0]);
  }

  values() {
    return new PairIterator(this.#list, (pair) => pair[1]);
  }

  toString() {
    return this.#list.serialize();
  }

  [INSPECT](depth, options, inspect) {
    if (depth < 0) return options.stylize("[Object]", "special");
    const items = this.#list.pairs.map((pair) => pair.map((text) => inspect(text, options)).join(" => "));
    return braced(this.constructor.name, items, options);
  }
}

defineInterface(URLSearchParams);
Object.defineProperty(URLSearchParams.prototype, Symbol.iterator, {
  value: URLSearchParams.prototype.entries,
  writable: true,
  configurable: true,
});

module.exports = { URLSearchParams, listOf };
