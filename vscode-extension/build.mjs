// Bundles the extension into dist/, where `make vsix` has put the wheel and the opcode table.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { grammar } from "./grammar.mjs";

const opcodes = JSON.parse(readFileSync("dist/opcodes.json", "utf8"));
writeFileSync("dist/bytecode.tmLanguage.json", JSON.stringify(grammar(opcodes)));
cpSync("../LICENSE", "LICENSE");
cpSync("../docs/images", "dist/images", { recursive: true });
// A packaged README may show only pictures from the web. Once installed, the walkthrough has ours.
writeFileSync("dist/README.md", readFileSync("README.md", "utf8").replace(/^!\[.*\n+/gm, ""));

const bundling = { bundle: true, minify: true, target: "es2022", outdir: "dist", logLevel: "warning" };
await build({ ...bundling, entryPoints: ["src/extension.ts"], platform: "node", external: ["vscode"] });
await build({ ...bundling, entryPoints: ["webview/graph.ts", "webview/graph.css"], platform: "browser" });
