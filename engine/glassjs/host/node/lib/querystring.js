// node:querystring. A program may replace `escape` and `unescape`, so they are read from the exports at each use.
"use strict";

const { codedError } = require("binding/errors");

const DEFAULT_MAX_KEYS = 1000;

function escape(value) {
  const text = `${value}`;
  if (!text.isWellFormed()) throw codedError(URIError, "ERR_INVALID_URI", "URI malformed");
  return encodeURIComponent(text);
}

function unescapeBuffer(text, decodeSpaces = false) {
  return require("binding/url").percentDecode(decodeSpaces ? `${text}`.replaceAll("+", " ") : `${text}`);
}

function unescape(text, decodeSpaces = false) {
  try {
    return decodeURIComponent(text);
  } catch {
    return unescapeBuffer(text, decodeSpaces).toString();
  }
}

function primitiveText(value) {
  return ["string", "bigint", "boolean"].includes(typeof value) || Number.isFinite(value) ? `${value}` : "";
}

function stringify(object, separator, equals, options) {
  if (typeof object !== "object" || object === null) return "";
  const encode = typeof options?.encodeURIComponent === "function" ? options.encodeURIComponent : api.escape;
  const fields = [];
  for (const [key, values] of Object.entries(object)) {
    const start = encode(key) + (equals || "=");
    for (const value of Array.isArray(values) ? values : [values]) fields.push(start + encode(primitiveText(value)));
  }
  return fields.join(separator || "&");
}

function decoderOf(options) {
  const decode = typeof options?.decodeURIComponent === "function" ? options.decodeURIComponent : api.unescape;
  if (decode === unescape) return (text) => unescape(text.replaceAll("+", " "));
  return (text) => {
    try {
      return text && decode(text.replaceAll("+", "%20"));
    } catch {
      return unescape(text.replaceAll("+", " "));
    }
  };
}

function parse(text, separator, equals, options) {
  const result = Object.create(null);
  if (typeof text !== "string") return result;
  const maxKeys = typeof options?.maxKeys === "number" ? options.maxKeys : DEFAULT_MAX_KEYS;
  const decode = decoderOf(options);
  const mark = `${equals || "="}`;
  for (const field of text.split(`${separator || "&"}`, maxKeys > 0 && maxKeys < Infinity ? maxKeys : undefined)) {
    if (field === "") continue;
    const at = field.indexOf(mark);
    const key = decode(at < 0 ? field : field.slice(0, at));
    const value = at < 0 ? "" : decode(field.slice(at + mark.length));
    if (result[key] === undefined) result[key] = value;
    else if (Array.isArray(result[key])) result[key].push(value);
    else result[key] = [result[key], value];
  }
  return result;
}

const api = { unescapeBuffer, unescape, escape, stringify, encode: stringify, parse, decode: parse };

module.exports = api;
