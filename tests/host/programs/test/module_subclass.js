// jest gives each test file a subclass of Module, onto which it copies the static members.
const { Module } = require("node:module");

class Own extends Module {}
for (const [key, value] of Object.entries(Module)) Own[key] = value;
console.log(Object.hasOwn(Own, "globalPaths"), Array.isArray(Own.globalPaths));
