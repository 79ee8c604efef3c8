// The URL Standard's `URL`. The binding parses; an instance holds the table of parts that it gives.
"use strict";

const { codedError } = require("binding/errors");
const { parse, withPart } = require("binding/url");
const { checkArgumentCount, defineInterface } = require("internal/web_idl");

const SHOWN = "href origin protocol username password host hostname port pathname search searchParams hash".split(" ");

function invalidURL(input, base = undefined) {
  const error = codedError(TypeError, "ERR_INVALID_URL", "Invalid URL");
  return Object.assign(error, base === undefined ? { input } : { input, base });
}

const optionalText = (value) => (value === undefined ? undefined : `${value}`);

class URL {
  #parts;
  #params;
  #link; // what the URL shares with its `searchParams`

  static {
    for (const name of SHOWN.filter((name) => !Object.hasOwn(URL.prototype, name))) {
      Object.defineProperty(URL.prototype, name, {
        get() {
          return this.#current()[name];
        },
        set(value) {
          const text = `${value}`;
          this.#parts = withPart(this.#current().href, name, text);
          if (name === "search") this.#link?.read(this.#parts.search);
        },
        configurable: true,
      });
    }
  }

  constructor(url, base = undefined) {
    checkArgumentCount(arguments.length, "url");
    const input = `${url}`;
    const baseText = optionalText(base);
    this.#parts = parse(input, baseText);
    if (this.#parts === undefined) throw invalidURL(input, baseText);
  }

  static parse(url, base = undefined) {
    checkArgumentCount(arguments.length, "url");
    const parts = parse(`${url}`, optionalText(base));
    return parts === undefined ? null : new URL(parts.href);
  }

  static canParse(url, base = undefined) {
    checkArgumentCount(arguments.length, "url");
    return parse(`${url}`, optionalText(base)) !== undefined;
  }

  /** Changes to `searchParams` are serialized only now, so that many of them take linear time. */
  #current() {
    if (this.#link?.isChanged) {
      this.#link.isChanged = false;
      this.#parts = withPart(this.#parts.href, "search", this.#link.serialize());
    }
    return this.#parts;
  }

  toString() {
    return this.#current().href;
  }

  get href() {
    return this.#current().href;
  }

  set href(value) {
    const input = `${value}`;
    const parts = parse(input);
    if (parts === undefined) throw invalidURL(input);
    this.#parts = parts;
    this.#link?.read(parts.search);
  }

  get origin() {
    return this.#parts.origin;
  }

  get searchParams() {
    if (this.#params === undefined) {
      const { URLSearchParams, listOf } = require("internal/url/search_params");
      this.#params = new URLSearchParams(this.#parts.search);
      this.#link = listOf(this.#params);
    }
    return this.#params;
  }

  toJSON() {
    return this.#current().href;
  }
}

defineInterface(URL, SHOWN);
for (const name of ["parse", "canParse"]) Object.defineProperty(URL, name, { enumerable: true });
Object.assign(URL, {
  createObjectURL: (blob) => require("internal/url/object_urls").createObjectURL(blob),
  revokeObjectURL: (...values) => require("internal/url/object_urls").revokeObjectURL(...values),
});

module.exports = { URL, invalidURL };
