const ts = require("typescript");

const code = "enum Size { Small }\nexport const twice = (n?: number): number => (n ?? Size.Small) * 2;";
console.log(ts.transpileModule(code, { compilerOptions: { target: "es2017", module: "commonjs" } }).outputText);
console.log(ts.sys.fileExists(__filename), ts.sys.args);
