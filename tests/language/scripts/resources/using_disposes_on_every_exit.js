// node: too old
// A resource is disposed of at `return`, at a throw, and when its generator is closed.
const log = [], open = (name) => ({ [Symbol.dispose]() { log.push(name); } });
console.log((() => { using a = open("return"); return log.length; })()); // expect: 0
try { using a = open("throw"); throw 0; } catch { log.push("caught"); }
const [_] = (function* () { using a = open("generator"); yield; })();
console.log(log.join()); // expect: return,throw,caught,generator
