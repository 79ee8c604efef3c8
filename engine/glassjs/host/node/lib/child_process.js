// node:child_process. Many packages only import it, so its parts load when they are called.
"use strict";

const { defineLazy } = require("binding/lazy");

const FILES = { spawn: "spawn", fork: "spawn", exec: "exec", execFile: "exec" };

for (const name of ["exec", "execFile", "execFileSync", "execSync", "fork", "spawn", "spawnSync"]) {
  const file = `internal/child_process/${FILES[name] ?? "sync"}`;
  exports[name] = Object.defineProperty((...values) => require(file)[name](...values), "name", { value: name });
}

for (const start of [exports.exec, exports.execFile]) {
  const promised = (...values) => require("internal/child_process/exec").promise(start, values);
  Object.defineProperty(start, Symbol.for("nodejs.util.promisify.custom"), { value: promised });
}

defineLazy(exports, "internal/child_process/child", ["ChildProcess"]);
