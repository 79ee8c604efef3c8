// Asks the running Node what its modules export and what its system errors are called, and writes the two tables.
//
//     node scripts/generate_node_tables.js
"use strict";

const { writeFileSync } = require("node:fs");
const { builtinModules } = require("node:module");
const { join } = require("node:path");
const { getSystemErrorMap } = require("node:util");

const FOLDER = join(__dirname, "../engine/glassjs/host/node/tables");
const isPublic = (name) => /^[A-Za-z]\w*$/.test(name);

function membersOf(exports) {
  return Object.keys(exports).filter(isPublic).flatMap((name) => {
    const value = exports[name];
    if (typeof value === "function") return [name];
    if (typeof value !== "object" || value === null || Array.isArray(value)) return [];
    const inner = Object.keys(value).filter((key) => isPublic(key) && typeof value[key] === "function");
    return [`${name}.`, ...inner.map((key) => `${name}.${key}`)];
  });
}

function write(file, rows) {
  writeFileSync(join(FOLDER, file), rows.map((row) => `${row.join(" ")}\n`).join(""));
}

process.removeAllListeners("warning"); // of the deprecated and experimental modules
delete process.mainModule;
const modules = [...builtinModules.filter((name) => !name.startsWith("_")), "sea", "test", "test/reporters"].sort();
write("members.txt", modules.map((name) => [name, ...membersOf(require(`node:${name}`))]));
write("system_errors.txt", [...getSystemErrorMap()].map(([number, [code, words]]) => [code, number, words]));
