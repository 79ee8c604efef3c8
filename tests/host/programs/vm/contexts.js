const vm = require("vm");

function show(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error instanceof Error);
  }
}

const sandbox = { count: 1, list: [] };
sandbox.self = sandbox;
vm.createContext(sandbox);
const run = (code, options) => show(() => vm.runInContext(code, sandbox, options));
run("var a = 1, unset; let b = 2; function f() { return count++; } c = f(); Object.keys(globalThis).sort()");
show(() => sandbox);
run("[b, self === globalThis, this === self, list instanceof Array, Array.isArray(list), typeof process, 'unset' in this]");
run("for (var i = 0, sum = 0; i < 500; i++) sum += f(); sum");
sandbox.Math = { max: () => "replaced" };
delete sandbox.c;
run("undefined = 1; [Math.max(), typeof c, undefined, new Function('return count')(), (0, eval)('a')]");
run("Object.defineProperty(this, 'fixed', { value: 1, enumerable: true }); fixed = 2; delete count; [fixed, typeof count]");
for (const code of ["missing", "let b", "null.a", "(", "'use strict'; fresh = 1", "console.log('nowhere')"]) run(code);
run("Array.prototype.extra = 1; [new Map([[1, {}]]), Date.now() > 0, Promise.resolve(1)]");
show(() => [[].extra, vm.isContext(sandbox), vm.isContext({}), sandbox.fixed]);
show(() => vm.runInContext("1", {}));
show(() => [vm.runInNewContext("x * 2", { x: 2 }), vm.runInThisContext("var shared = 3; typeof require"), globalThis.shared]);

const script = new vm.Script("(n = globalThis.n + 1 || 0)");
show(() => [script.runInNewContext({ n: 4 }), script.runInContext(sandbox), script.runInContext(sandbox)]);
const WHERE = "/[^ (]+:\\d+:\\d+/.exec(new Error().stack.split('\\n')[1])[0]";
for (const options of [undefined, "a.js", { filename: "b.js", lineOffset: 10, columnOffset: 5 }]) run(WHERE, options);
run(`\n${WHERE}`, { lineOffset: -1, columnOffset: 5 });
show(() => eval(`${WHERE}\n//# sourceURL=named.js`));
show(() => vm.compileFunction(`return [x, b, ${WHERE}]`, ["x"], { filename: "c.js", parsingContext: sandbox })(1));
show(() => vm.compileFunction("}); (function () {"));

for (const code of ["try { for (;;); } finally { ran = true; }", "/(a+)+b/.test('a'.repeat(50))"]) {
  try {
    vm.runInContext(code, sandbox, { timeout: 20 });
  } catch (error) {
    console.log(error.code, error.message, sandbox.ran);
  }
}
run("1 + 1", { timeout: 60_000 });
vm.runInContext("(async () => { await null; return [1]; })()", sandbox).then(console.log);
