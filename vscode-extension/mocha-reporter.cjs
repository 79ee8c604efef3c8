// The reporter that mocha is given when the editor runs its tests. It is part of glassjs, which runs this file.
module.exports = require("node:test/reporters")[Symbol.for("glassjs.mochaReporter")];
