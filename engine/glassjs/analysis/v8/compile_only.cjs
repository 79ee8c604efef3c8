// Makes V8 compile every function of the source on standard input, and print the bytecode. Nothing here runs the source.
const fs = require("node:fs");
const process = require("node:process");
const v8 = require("node:v8");
const vm = require("node:vm");

const [goal, filename] = process.argv.slice(2);
const source = fs.readFileSync(0).toString("utf16le");
const compilers = {
  script: () => new vm.Script(source, { filename }),
  commonjs: () => vm.compileFunction(source, ["exports", "require", "module", "__filename", "__dirname"], { filename }),
  module: () => new vm.SourceTextModule(source, { identifier: filename }),
};

// A function is named by its address, so the collector must not move it.
for (const flag of ["--no-compact", "--no-lazy", "--no-enable-lazy-source-positions", "--print-bytecode"]) {
  v8.setFlagsFromString(flag);
}
let answer = { node: process.version };
try {
  compilers[goal]();
} catch (error) {
  answer = { ...answer, error: String(error) };
}
v8.setFlagsFromString("--no-print-bytecode");
fs.writeFileSync("answer.json", JSON.stringify(answer));
