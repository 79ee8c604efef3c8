const fs = require("node:fs");
process.noDeprecation = true; // rmdirSync's `recursive` is deprecated
fs.mkdirSync("errors/d/e", { recursive: true });
process.chdir("errors");
const here = process.cwd();
fs.writeFileSync("f", "hello");
fs.writeFileSync("g", "");
fs.symlinkSync("no", "l");
fs.symlinkSync("d", "ld");
const fd = fs.openSync("f");
const two = Buffer.alloc(2);
for (const action of [
  () => fs.readFileSync("d"), () => fs.readFileSync("a\0"), () => fs.readFileSync({}), () => fs.readFileSync("f", 1),
  () => fs.readFileSync("f", "x"), () => fs.rmSync("d"), () => fs.rmSync("no"), () => fs.rmSync("f/x", { force: true }),
  () => fs.realpathSync("no/x"), () => fs.realpathSync("l"), () => fs.realpathSync("f/x"), () => fs.realpathSync.native("no/x"),
  () => fs.mkdtempSync("no/x"), () => fs.mkdirSync("q/r", { recursive: true }), () => fs.mkdirSync("l", { recursive: true }),
  () => fs.mkdirSync("l/a", { recursive: true }), () => fs.mkdirSync("f/a/b", { recursive: true }), () => fs.opendirSync("f"),
  () => fs.closeSync(-1), () => fs.closeSync("a"), () => fs.closeSync(999), () => fs.truncateSync("no"),
  () => fs.utimesSync("no", 1, 1), () => fs.lutimesSync("no", 1, 1), () => fs.utimesSync("f", {}, 1), () => fs.futimesSync(999, 1, 1),
  () => fs.symlinkSync("a", "f"), () => fs.symlinkSync("a", "z", "x"), () => fs.linkSync("no", "g"),
  () => fs.cpSync("d", "f", { recursive: true }), () => fs.cpSync("f", "d"), () => fs.cpSync("f", "f"),
  () => fs.cpSync("d", "d/e/z", { recursive: true }), () => fs.cpSync("no", "x"),
  () => fs.cpSync("f", "g", { force: false, errorOnExist: true }), () => fs.cpSync("f", "g", { dereference: true, verbatimSymlinks: true }),
  () => (fs.cpSync("ld", "l2"), fs.readlinkSync("l2")), () => fs.cpSync("ld", "l2"), () => fs.cpSync("l", "g"),
  () => fs.cpSync("f", "g", { filter: async () => true }),
  () => fs.readSync(fd, two, 0, 3), () => fs.readSync(fd, two.subarray(2), 0, 3), () => fs.readSync(fd, two, 0, 1, -2), () => fs.readSync(fd, "a"),
  () => fs.writeSync(fd, two), () => fs.writeSync(1, two, 3), () => fs.writeSync(1, two, 1, 2), () => fs.writeSync(1, 2), () => fs.writevSync(1, [2]),
  () => fs.readFile("f"), () => fs.stat("f"), () => fs.stat(1, () => {}), () => fs.chmodSync("f"), () => fs.chownSync("f", "a", 1),
  () => fs.rmdirSync("f", { recursive: true }), () => fs.rmdirSync("no", { recursive: true }),
  () => fs.statSync("f/x", { throwIfNoEntry: false }), () => fs.watch("no"), () => fs.statfsSync("no"),
  () => fs.copyFileSync("d", "y"), () => fs.copyFileSync("f", "d"), () => fs.readlinkSync("f"),
  () => fs.readdirSync(".", { recursive: true }).sort(),
  () => fs.readdirSync(".", { recursive: true, withFileTypes: true }).map((entry) => `${entry.parentPath}:${entry.name}`).sort(),
  () => fs.createReadStream("f", { start: 3, end: 1 }), () => fs.createReadStream(null, { fd: "a" }),
  () => { const dir = fs.opendirSync("d"); dir.closeSync(); dir.readSync(); },
]) {
  let outcome;
  try { outcome = action(); } catch (error) { outcome = [error.name, error.code, error.message, error.errno, error.syscall, error.path, error.dest]; }
  console.log(String(action).slice(6), "->", JSON.stringify(outcome)?.replaceAll(here, "HERE"));
}
process.chdir("..");
fs.rmSync("errors", { recursive: true });
