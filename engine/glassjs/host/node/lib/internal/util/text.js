// The functions of `util` that work on text.
"use strict";

const { checkBoolean, checkString, invalidArgument, invalidValue } = require("binding/errors");

// ECMA-48: an operating system command up to its terminator, a control sequence, or a choice of character set.
const ESCAPE_SEQUENCE =
  // eslint-disable-next-line no-control-regex
  /\x1b\][^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)|(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[#()]?[0-9=><A-Zc]/g;

function stripVTControlCharacters(text) {
  return checkString("str", text).replace(ESCAPE_SEQUENCE, "");
}

function showsColors(stream) {
  if (typeof stream?.write !== "function" && typeof stream?.getWriter !== "function") {
    throw invalidArgument("stream", "an instance of ReadableStream, WritableStream, or Stream", stream);
  }
  const forced = require("process").env.FORCE_COLOR;
  if (forced !== undefined) return ["", "1", "2", "3", "true"].includes(forced);
  return Boolean(stream.isTTY) && (stream.getColorDepth?.() ?? Infinity) > 2;
}

/** As in Node 20, a list of formats applies whatever standard output is, unless the options say otherwise. */
function styleText(format, text, { stream, validateStream = stream !== undefined || !Array.isArray(format) } = {}) {
  checkString("text", text);
  const { colors } = require("binding/inspect").inspect;
  const codes = [format].flat().map((name) => {
    if (colors[name]) return colors[name];
    throw invalidValue("format", name, `must be one of: '${Object.keys(colors).join("', '")}'`);
  });
  checkBoolean("options.validateStream", validateStream);
  if (validateStream && !showsColors(stream ?? require("process").stdout)) return text;
  return codes.reduceRight((inner, [start, end]) => `\x1b[${start}m${inner}\x1b[${end}m`, text);
}

const parseEnv = (content) => require("binding/dotenv").parseEnv(checkString("content", content));
const toUSVString = (value) => `${value}`.toWellFormed();

module.exports = { parseEnv, stripVTControlCharacters, styleText, toUSVString };
