// Header fields. Nothing is sent that could end a line, so a value from a user cannot add a field or a response.
"use strict";

const { codedError } = require("binding/errors");
const { statusPhrases } = require("binding/http");

const STATUS_CODES = statusPhrases();
const TOKEN = /^[!#-'*+\-.0-9A-Z^-z|~]+$/;
const FORBIDDEN = /[^\t -~\x80-\xff]/;

const isToken = (text) => TOKEN.test(text);

function validateHeaderName(name, label = "Header name") {
  if (typeof name !== "string" || !TOKEN.test(name)) {
    throw codedError(TypeError, "ERR_INVALID_HTTP_TOKEN", `${label} must be a valid HTTP token ["${String(name)}"]`);
  }
}

function validateHeaderValue(name, value) {
  if (value === undefined) {
    throw codedError(TypeError, "ERR_HTTP_INVALID_HEADER_VALUE", `Invalid value "undefined" for header "${name}"`);
  }
  if (typeof value !== "number") checkText(value, "header content", name);
}

function checkText(text, what, name) {
  if (!FORBIDDEN.test(text)) return;
  throw codedError(
    TypeError,
    "ERR_INVALID_CHAR",
    `Invalid character in ${what}${name === undefined ? "" : ` ["${name}"]`}`,
  );
}

/** `[name, value]` pairs, from an object, a list of pairs, or a list of names and values in turn. */
function pairsOf(fields) {
  if (!Array.isArray(fields)) return Object.entries(fields);
  if (Array.isArray(fields[0])) return fields;
  return Array.from({ length: Math.ceil(fields.length / 2) }, (_, index) => fields.slice(2 * index, 2 * index + 2));
}

function checkedPairsOf(fields, label) {
  const pairs = pairsOf(fields);
  for (const pair of pairs) {
    validateHeaderName(pair[0], label);
    validateHeaderValue(pair[0], pair[1]);
  }
  return pairs;
}

/** An object's text is checked here again, because it may have changed since it was set. */
function fieldLines(name, value) {
  if (typeof value !== "object" || value === null) return `${name}: ${value}\r\n`;
  const texts = Array.isArray(value) ? value.map(String) : [`${value}`];
  for (const text of texts) checkText(text, "header content", name);
  if (texts.length > 1 && name.toLowerCase() === "cookie") return `${name}: ${texts.join("; ")}\r\n`;
  return texts.map((text) => `${name}: ${text}\r\n`).join("");
}

module.exports = {
  STATUS_CODES,
  checkText,
  checkedPairsOf,
  fieldLines,
  isToken,
  pairsOf,
  validateHeaderName,
  validateHeaderValue,
};
