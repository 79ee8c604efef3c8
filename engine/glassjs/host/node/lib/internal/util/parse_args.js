// `util.parseArgs`: words become tokens, and the tokens are checked and collected.
"use strict";

const { checkArray, checkBoolean, checkObject, checkString } = require("binding/errors");
const { codedError, invalidArgument, invalidValue } = require("binding/errors");

const NEGATION = "no-";

const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);
const refusal = (kind, message) => codedError(TypeError, `ERR_PARSE_ARGS_${kind}`, message);

function readOption(name, given) {
  const path = `options.${name}`;
  const [type, short, multiple, fallback] = ["type", "short", "multiple", "default"].map((key) =>
    own(checkObject(path, given), key),
  );
  if (type !== "string" && type !== "boolean") throw invalidArgument(`${path}.type`, "('string|boolean')", type);
  if (Object.hasOwn(given, "short") && checkString(`${path}.short`, short).length !== 1) {
    throw invalidValue(`${path}.short`, short, "must be a single character");
  }
  if (Object.hasOwn(given, "multiple")) checkBoolean(`${path}.multiple`, multiple);
  const check = type === "string" ? checkString : checkBoolean;
  if (fallback !== undefined && !multiple) check(`${path}.default`, fallback);
  if (fallback !== undefined && multiple) {
    checkArray(`${path}.default`, fallback).forEach((item, index) => check(`${path}.default[${index}]`, item));
  }
  return { name, takesValue: type === "string", short, multiple, fallback };
}

function tokenize(words, options) {
  const tokens = [];
  let next = 0;
  let index;

  function addOption(name, rawName, inline) {
    const value = inline ?? (options.get(name)?.takesValue && next < words.length ? words[next++] : undefined);
    const inlineValue = value === undefined ? undefined : inline !== undefined;
    tokens.push({ kind: "option", name, rawName, index, value, inlineValue });
  }

  function addShortOptions(word) {
    for (let at = 1; at < word.length; at++) {
      const option = options.values().find(({ short }) => short === word[at]);
      const inline = option?.takesValue && at + 1 < word.length ? word.slice(at + 1) : undefined;
      addOption(option?.name ?? word[at], `-${word[at]}`, inline);
      if (inline !== undefined) return;
    }
  }

  let hasEnded = false;
  while (next < words.length) {
    index = next++;
    const word = words[index];
    if (hasEnded || typeof word !== "string" || word.length < 2 || word[0] !== "-") {
      tokens.push({ kind: "positional", index, value: word });
    } else if (word === "--") {
      hasEnded = true;
      tokens.push({ kind: "option-terminator", index });
    } else if (word[1] !== "-") {
      addShortOptions(word);
    } else {
      const equals = word.indexOf("=", 3);
      const rawName = equals < 0 ? word : word.slice(0, equals);
      addOption(rawName.slice(2), rawName, equals < 0 ? undefined : word.slice(equals + 1));
    }
  }
  return tokens;
}

function unknownOption({ rawName }, allowPositionals) {
  const advice =
    ". To specify a positional argument starting with a '-', place it at the end of the command after '--', " +
    `as in '-- ${JSON.stringify(rawName)}`;
  return refusal("UNKNOWN_OPTION", `Unknown option '${rawName}'${allowPositionals ? advice : ""}`);
}

function checkValue({ rawName, value, inlineValue }, { name, short, takesValue }) {
  const title = `${short ? `-${short}, ` : ""}--${name}`;
  let problem;
  if (takesValue && typeof value !== "string") problem = `'${title} <value>' argument missing`;
  else if (!takesValue && value !== undefined) problem = `'${title}' does not take an argument`;
  else if (inlineValue === false && /^-./s.test(value)) {
    problem =
      `'${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\n` +
      `To specify an option argument starting with a dash use '--${name}=-XYZ'` +
      (rawName.startsWith("--") ? "." : ` or '${rawName}-XYZ'.`);
  }
  if (problem !== undefined) throw refusal("INVALID_OPTION_VALUE", `Option ${problem}`);
}

function collectOption(token, values, { options, strict, allowNegative, allowPositionals }) {
  const isNegated = allowNegative && token.name.startsWith(NEGATION) && token.value === undefined;
  const name = isNegated ? token.name.slice(NEGATION.length) : token.name;
  if (strict) {
    const declared = options.get(token.name) ?? (options.get(name)?.takesValue ? undefined : options.get(name));
    if (declared === undefined) throw unknownOption(token, allowPositionals);
    checkValue(token, declared);
  }
  token.name = name;
  if (name === "__proto__") return;
  const value = token.value ?? !isNegated;
  if (options.get(name)?.multiple) (values[name] ??= []).push(value);
  else values[name] = value;
}

/** Code from the command line has no file name before its arguments. */
function commandLineWords() {
  const { argv, execArgv = [] } = require("process");
  return argv.slice(execArgv.some((word) => ["-e", "--eval", "-p", "--print"].includes(word)) ? 1 : 2);
}

function parseArgs(config = {}) {
  const flag = (name, fallback) => checkBoolean(name, own(config, name) ?? fallback);
  const words = checkArray("args", own(config, "args") ?? commandLineWords());
  const strict = flag("strict", true);
  const allowPositionals = flag("allowPositionals", !strict);
  const wantsTokens = flag("tokens", false);
  const declared = Object.entries(checkObject("options", own(config, "options") ?? {}));
  const options = new Map(declared.map(([name, given]) => [name, readOption(name, given)]));
  const settings = { options, strict, allowPositionals, allowNegative: flag("allowNegative", false) };

  const tokens = tokenize(words, options);
  const values = Object.create(null);
  const positionals = [];
  for (const token of tokens) {
    if (token.kind === "option") collectOption(token, values, settings);
    if (token.kind !== "positional") continue;
    if (!allowPositionals) {
      const message = `Unexpected argument '${token.value}'. This command does not take positional arguments`;
      throw refusal("UNEXPECTED_POSITIONAL", message);
    }
    positionals.push(token.value);
  }
  for (const { name, fallback } of options.values()) {
    if (fallback !== undefined && name !== "__proto__") values[name] ??= fallback;
  }
  return wantsTokens ? { values, positionals, tokens } : { values, positionals };
}

module.exports = { parseArgs };
