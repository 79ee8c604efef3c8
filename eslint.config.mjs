// The one eslint configuration, for all of our JavaScript and TypeScript. `make lint` runs it.
import javascript from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const HOST_PARAMETERS = ["require", "module", "exports"];

/** A program can replace any global, so self-hosted code may name only the `$name` intrinsics. */
const onlyIntrinsics = {
  meta: {
    messages: { global: "Self-hosted code sees no globals, and '{{name}}' is not an intrinsic." },
    schema: { type: "array", items: { type: "string" } }, // globals that are allowed after all
  },
  create: (context) => ({
    Program() {
      const { through, variables } = context.sourceCode.scopeManager.globalScope;
      const predefined = variables.filter(({ defs }) => defs.length === 0).flatMap(({ references }) => references);
      for (const { identifier } of [...through, ...predefined]) {
        if (!identifier.name.startsWith("$") && !["undefined", ...context.options].includes(identifier.name)) {
          context.report({ node: identifier, messageId: "global", data: identifier });
        }
      }
    },
  }),
};

const off = (...rules) => Object.fromEntries(rules.map((rule) => [rule, "off"]));

export default defineConfig(
  globalIgnores([".venv", ".tools", "**/dist", "**/build"]),
  javascript.configs.recommended,
  { files: ["**/*.js"], languageOptions: { sourceType: "commonjs" } },
  { files: ["**/*.jsx"], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } },
  { files: ["**/*.{ts,mts,cts,tsx}"], extends: [typescript.configs.recommended] },
  { ignores: ["engine/**"], languageOptions: { globals: globals.node } },
  { files: ["vscode-extension/**/*.{ts,mjs}"], rules: { "max-len": ["error", 120] } },
  {
    files: ["engine/glassjs/{builtins,vm}/**/*.js", "engine/glassjs/host/node/assertions/*.js"],
    plugins: { glassjs: { rules: { "only-intrinsics": onlyIntrinsics } } },
    rules: { "no-undef": "off", "glassjs/only-intrinsics": "error" },
  },
  {
    // TypeScript's decorator metadata is defined in terms of the program's own globals.
    files: ["engine/glassjs/vm/desugaring/{metadata_decorator,runtime_type}.js"],
    rules: { "glassjs/only-intrinsics": ["error", "Number", "Object", "Reflect", "String"] },
  },
  {
    files: ["engine/glassjs/host/**/*.js"],
    languageOptions: { globals: Object.fromEntries(HOST_PARAMETERS.map((name) => [name, "readonly"])) },
  },
  {
    files: ["vscode-extension/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },

  // Programs that test the engine are odd on purpose.
  {
    files: ["tests/**/*.{ts,mts,cts,tsx}"],
    rules: off("@typescript-eslint/no-explicit-any", "@typescript-eslint/no-unused-vars"),
  },
  {
    files: ["tests/{builtins,host}/**/*.{js,mjs,cjs}"],
    rules: off("getter-return", "no-control-regex", "no-empty", "no-invalid-regexp", "no-sparse-arrays", "no-unused-vars"),
  },
  {
    files: ["tests/{analysis/golden,coverage}/*.js"],
    languageOptions: { globals: { format: "readonly" } },
    rules: off("no-unreachable", "no-unused-vars"),
  },
  {
    files: ["tests/{language/scripts,bundle/fixtures}/**/*.{js,mjs,cjs}"],
    rules: off(
      ...["constructor-super", "getter-return", "no-const-assign", "no-constant-binary-expression", "no-debugger"],
      ...["no-delete-var", "no-dupe-args", "no-empty", "no-redeclare", "no-sparse-arrays", "no-this-before-super"],
      ...["no-undef", "no-unused-vars", "no-with", "require-yield"],
    ),
  },
  {
    files: ["tests/language/scripts/**/*.{js,mjs}"], // there is a script for each construct, the unwise ones too
    rules: off(
      ...["no-case-declarations", "no-class-assign", "no-constant-condition", "no-dupe-keys", "no-duplicate-case"],
      ...["no-empty-pattern", "no-fallthrough", "no-func-assign", "no-global-assign", "no-import-assign"],
      ...["no-loss-of-precision", "no-octal", "no-shadow-restricted-names", "no-unexpected-multiline"],
      ...["no-unreachable", "no-unsafe-finally", "no-unsafe-optional-chaining", "no-unused-labels", "no-useless-escape"],
    ),
  },
);
