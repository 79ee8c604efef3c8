// `MIMEType`, by the MIME Sniffing Standard.
"use strict";

const { codedError } = require("binding/errors");

const NOT_IN_TOKEN = /[^!#$%&'*+.^_`|~\w-]/;
const NOT_IN_VALUE = /[^\t -~\x80-\xff]/;
const PARAMETER = /;[ \t\r\n]*([^;=]*)(?:=(?:"((?:[^"\\]|\\[^]?)*)"?[^;]*|([^;]*)))?/g;

function syntaxError(part, whole, index) {
  const message = `The MIME syntax for a ${part} in "${whole}" is invalid${index < 0 ? "" : ` at ${index}`}`;
  return codedError(TypeError, "ERR_INVALID_MIME_SYNTAX", message);
}

const isToken = (text) => text !== "" && !NOT_IN_TOKEN.test(text);

function checkToken(part, text, whole = text) {
  if (!isToken(text)) throw syntaxError(part, whole, text.search(NOT_IN_TOKEN));
  return text;
}

class MIMEParams {
  #values = new Map();

  delete(name) {
    this.#values.delete(name);
  }

  get(name) {
    return this.#values.get(name) ?? null;
  }

  has(name) {
    return this.#values.has(name);
  }

  set(name, value) {
    const key = checkToken("parameter name", `${name}`);
    const text = `${value}`;
    if (NOT_IN_VALUE.test(text)) throw syntaxError("parameter value", text, text.search(NOT_IN_VALUE));
    this.#values.set(key, text);
  }

  entries() {
    return this.#values.entries();
  }

  keys() {
    return this.#values.keys();
  }

  values() {
    return this.#values.values();
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    const quoted = (value) => (isToken(value) ? value : `"${value.replace(/["\\]/g, "\\$&")}"`);
    return Array.from(this.#values, ([name, value]) => `${name}=${quoted(value)}`).join(";");
  }

  toJSON() {
    return this.toString();
  }
}

class MIMEType {
  #type;
  #subtype;
  #params = new MIMEParams();

  constructor(input) {
    const whole = `${input}`;
    const parts = /^([^/]*)\/([^;]*)([^]*)$/.exec(whole.trim());
    if (parts === null) throw syntaxError("type", whole, -1);
    this.#type = checkToken("type", parts[1], whole).toLowerCase();
    this.#subtype = checkToken("subtype", parts[2].trimEnd(), whole).toLowerCase();
    for (const [, name, quoted, bare] of parts[3].matchAll(PARAMETER)) {
      const value = quoted?.replace(/\\([^])/g, "$1") ?? (bare?.trimEnd() || undefined);
      const isValid = isToken(name) && value !== undefined && !NOT_IN_VALUE.test(value);
      if (isValid && !this.#params.has(name.toLowerCase())) this.#params.set(name.toLowerCase(), value);
    }
  }

  get type() {
    return this.#type;
  }

  set type(value) {
    this.#type = checkToken("type", `${value}`).toLowerCase();
  }

  get subtype() {
    return this.#subtype;
  }

  set subtype(value) {
    this.#subtype = checkToken("subtype", `${value}`).toLowerCase();
  }

  get essence() {
    return `${this.#type}/${this.#subtype}`;
  }

  get params() {
    return this.#params;
  }

  toString() {
    const params = this.#params.toString();
    return params === "" ? this.essence : `${this.essence};${params}`;
  }

  toJSON() {
    return this.toString();
  }
}

module.exports = { MIMEParams, MIMEType };
