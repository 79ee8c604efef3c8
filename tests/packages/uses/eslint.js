const { Linter } = require("eslint");

const config = { rules: { "no-unused-vars": "warn", "prefer-const": "error", eqeqeq: "error" } };
console.log(new Linter().verifyAndFix("let a = 1, unused = 2;\nif (a == 2) a.b();\n", config));
