const util = require("util");

process.emitWarning = (message, name, code) => code === "DEP_X" && console.log(name, message);

function show(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

const samples = [1, null, new Date(), Object(1n), Object(Symbol()), Object(""), new Error(), /a/, async () => {}];
samples.push(async function* () {}, (function* () {})(), Promise.resolve(), new Map().keys(), new Set(), new WeakMap());
samples.push(new SharedArrayBuffer(1), new ArrayBuffer(1), Buffer.alloc(1), new Proxy([], {}), Object.create(Map.prototype));
const tests = [...Object.entries(require("util/types")), ...Object.entries(util).filter(([name]) => /^is(?!Deep)/.test(name))];
for (const sample of samples) console.log(tests.flatMap(([name, test]) => (test(sample) ? [name] : [])).sort().join());

const options = {
  size: { type: "string", short: "s", multiple: true },
  big: { type: "boolean", short: "b", default: false },
};
for (const line of ["--x", "p", "--size", "-s -b", "--size -b", "--big=1", "-bsx --size=1 -s 2 --no-big", "-xb p - -- -q"]) {
  for (const config of [{}, { allowPositionals: true, allowNegative: true }, { strict: false, tokens: true }]) {
    show(() => JSON.stringify(util.parseArgs({ args: line.split(" "), options, ...config })));
  }
}
for (const a of [{ type: "x" }, { type: "string", short: "ab" }, { type: "string", default: 1 }]) {
  show(() => util.parseArgs({ options: { a } }));
}
show(() => util.parseArgs({ strict: false }));

show(() => JSON.stringify(util.styleText(["red", "bold"], "a") + util.styleText("red", "b")));
show(() => util.styleText("x", "a"));
show(() => util.stripVTControlCharacters("\x1b[1;31ma\x1b[0m\x1b]8;;http://a\x07b\x1b]8;;\x07\x1b[?25l\x1b[2K"));
show(() => [util.getSystemErrorName(-2), util.getSystemErrorName(-99999), util.getSystemErrorMap().get(-2)]);
show(() => util.getSystemErrorName(1));
show(() => util.parseEnv("b=1 # c\r\nexport a=\"x\\ny\"\nc=`m\nn` z\n#d=1\nf = 'q#'\nh=\ng=\"open\n"));
for (const text of ["a", "a/b c", ' Text/HTML ; A=1;a=2;b="x\\"y" z;c;d=;e="";f=g h ']) show(() => `${new util.MIMEType(text)}`);
show(() => [util.toUSVString("\ud800"), util._extend({ a: 1 }, { b: 2 }), require("sys") === util, util.debuglog("x").enabled]);

console.log(util.inspect.defaultOptions, JSON.stringify([util.inspect.colors, util.inspect.styles, util.inspect.colors.grey]));
util.inspect.defaultOptions.depth = 0;
console.log({ a: { b: 1 } }, util.inspect({ a: { b: 1 } }, { depth: 1 }));
util.inspect.defaultOptions = { depth: 2 };
Object.assign(util.inspect.styles, { number: "blue", name: "bold", string: "none" });
console.log(JSON.stringify(util.inspect({ a: [1, "b", undefined] }, { colors: true })));

const Old = util.deprecate(class Thing {}, "Use another", "DEP_X");
console.log(new Old() instanceof Old, new Old());

function add(a, b, callback) {
  callback(a < 0 ? new Error("negative") : null, a + b + this.more);
}
const promised = util.promisify(add);
console.log(promised.name, promised.length, util.promisify(promised) === promised);
promised.call({ more: 1 }, 1, 2).then(console.log);
promised.call({}, -1, 2).catch((error) => console.log(error.message));
const half = util.callbackify(async function half(n) {
  return n ? n / 2 : Promise.reject(n);
});
half(4, console.log);
half(0, (error) => console.log(error.code, error.reason, half.name, half.length));
show(() => half(1));
const controller = new AbortController();
util.aborted(controller.signal, controller).then(() => console.log("aborted"));
setTimeout(() => controller.abort());
