// node:vm: scripts and functions made of text, and contexts, each of which is a realm of its own.
"use strict";

const { checkArray, checkInteger, checkObject, checkString } = require("binding/errors");
const { invalidArgument, invalidValue, notSupported } = require("binding/errors");
const binding = require("binding/vm");

const constants = Object.freeze({
  __proto__: null,
  USE_MAIN_CONTEXT_DEFAULT_LOADER: Symbol("vm_dynamic_import_main_context_default"),
  DONT_CONTEXTIFY: Symbol("vm_context_no_contextify"),
});

const globalObjects = new WeakMap(); // by sandbox

function isContext(object) {
  if (typeof object !== "object" || object === null) throw invalidArgument("object", "of type object", object);
  return globalObjects.has(object);
}

function globalOf(sandbox, name = "contextifiedObject") {
  if (typeof sandbox !== "object" || sandbox === null) throw invalidArgument(name, "of type object", sandbox);
  if (!globalObjects.has(sandbox)) throw invalidArgument(name, "an vm.Context", sandbox);
  return globalObjects.get(sandbox);
}

function createContext(sandbox = {}, options = {}) {
  const isPlain = sandbox === constants.DONT_CONTEXTIFY;
  if (!isPlain && isContext(sandbox)) return sandbox;
  const { codeGeneration, microtaskMode } = checkObject("options", options);
  if (codeGeneration?.strings === false) throw notSupported("the option 'codeGeneration.strings' of a context");
  if (microtaskMode !== undefined) throw notSupported("the option 'microtaskMode' of a context");
  const globalObject = binding.newContext(isPlain ? undefined : sandbox);
  const context = isPlain ? globalObject : sandbox;
  globalObjects.set(context, globalObject);
  return context;
}

const optionsOf = (given = {}) => (typeof given === "string" ? { filename: given } : checkObject("options", given));
const checkOffset = (name, value = 0) => checkInteger(`options.${name}`, value, -(2 ** 31), 2 ** 31 - 1);

/** The name, line and column at which the code starts. */
function placeOf({ filename, lineOffset, columnOffset }, defaultName) {
  const name = checkString("options.filename", filename ?? defaultName);
  return [name, checkOffset("lineOffset", lineOffset), checkOffset("columnOffset", columnOffset)];
}

/** There is no code cache. Node too may reject one, or fail to make one, and says so in the same way. */
function reportCache(target, { cachedData, produceCachedData }) {
  if (cachedData !== undefined) target.cachedDataRejected = true;
  if (produceCachedData) target.cachedDataProduced = false;
  return target;
}

class Script {
  #compiled;

  constructor(code, options = undefined, sandbox = undefined) {
    const text = `${code}`;
    const place = placeOf(optionsOf(options), "evalmachine.<anonymous>");
    this.#compiled = binding.compileScript(globalObjects.get(sandbox), text, ...place);
    reportCache(this, optionsOf(options));
    this.sourceMapURL = /^\/\/# sourceMappingURL=(\S+)/.exec(text.slice(text.lastIndexOf("//# sourceMapp")))?.[1];
  }

  #run(globalObject, options) {
    const { timeout, breakOnSigint } = optionsOf(options);
    if (timeout !== undefined) checkInteger("options.timeout", timeout, 1, 2 ** 32 - 1);
    if (breakOnSigint) throw notSupported("the option 'breakOnSigint' of a script");
    return binding.runScript(this.#compiled, globalObject, timeout);
  }

  runInThisContext(options = undefined) {
    return this.#run(undefined, options);
  }

  runInContext(sandbox, options = undefined) {
    return this.#run(globalOf(sandbox), options);
  }

  runInNewContext(sandbox = undefined, options = undefined) {
    const { contextCodeGeneration: codeGeneration, microtaskMode } = optionsOf(options);
    return this.runInContext(createContext(sandbox, { codeGeneration, microtaskMode }), options);
  }

  /** Empty, since there is no code cache. */
  createCachedData() {
    return require("binding/buffer").Buffer.alloc(0);
  }
}

function compileFunction(code, parameters = [], options = {}) {
  checkString("code", code);
  checkArray("params", parameters).forEach((name, index) => {
    const isName = /^[^\s,.=(){}[\]/]+$/.test(checkString(`params[${index}]`, name));
    if (!isName) throw invalidValue(`params[${index}]`, name, "must be an identifier");
  });
  const { parsingContext, contextExtensions = [] } = checkObject("options", options);
  if (checkArray("options.contextExtensions", contextExtensions).length > 0) {
    throw notSupported("the option 'contextExtensions' of compileFunction");
  }
  const globalObject = parsingContext === undefined ? undefined : globalOf(parsingContext, "options.parsingContext");
  const compiled = binding.compileFunction(globalObject, parameters.join(", "), code, ...placeOf(options, ""));
  return reportCache(compiled, options);
}

module.exports = {
  Script,
  createContext,
  createScript: (code, options) => new Script(code, options),
  runInContext: (code, sandbox, options) => new Script(code, options, sandbox).runInContext(sandbox, options),
  runInNewContext: (code, sandbox, options) => new Script(code, options).runInNewContext(sandbox, options),
  runInThisContext: (code, options) => new Script(code, options).runInThisContext(options),
  isContext,
  compileFunction,
  constants,
};
