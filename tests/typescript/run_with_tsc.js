// The oracle: runs a file in Node, with each TypeScript or JSX file compiled by tsc under the tsconfig.json beside it.
const fs = require("node:fs");
const path = require("node:path");
const ts = require("typescript");

const entry = process.argv[2];
const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
const { options } = ts.getParsedCommandLineOfConfigFile(path.join(path.dirname(entry), "tsconfig.json"), {}, host);

for (const extension of [".ts", ".tsx", ".cts", ".jsx"]) {
  require.extensions[extension] = (module, fileName) => {
    const compilerOptions = { ...options, module: ts.ModuleKind.CommonJS };
    const { outputText } = ts.transpileModule(fs.readFileSync(fileName, "utf8"), { compilerOptions, fileName });
    module._compile(outputText, fileName);
  };
}
require(entry);
