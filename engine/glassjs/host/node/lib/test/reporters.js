// node:test/reporters. Node's reporters are for `run()`, which is missing; what is here is for editors.
"use strict";

// vscode-extension/mocha-reporter.cjs gives this to mocha, so that its tests are shown and debugged like node:test's.
Object.defineProperty(exports, Symbol.for("glassjs.mochaReporter"), { get: () => require("internal/test/mocha") });
