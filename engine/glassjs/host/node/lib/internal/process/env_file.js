// `process.loadEnvFile`.
"use strict";

const process = require("process");

/** A variable that is set already keeps its value. */
function loadEnvFile(path = ".env") {
  const text = require("fs")
    .readFileSync(path, "utf8")
    .replace(/^\uFEFF/, "");
  for (const [name, value] of Object.entries(require("util").parseEnv(text))) process.env[name] ??= value;
}

module.exports = { loadEnvFile };
