const fs = require("node:fs");
const attempt = (action) => {
  try { console.log(action()); } catch (error) { console.log(error.name, error.code, error.syscall && [error.message, error.path]); }
};
fs.mkdirSync("a b/inner", { recursive: true });
fs.mkdirSync("a b/inner", { recursive: true });
fs.writeFileSync("a b/é😀.txt", "\ufeffone\r\n😀\ud800");
fs.appendFileSync("a b/é😀.txt", new Uint8Array([0xff, 65]));
fs.writeFileSync("a b/é😀.txt", "Qg", { flag: "a", encoding: "base64" });
for (const encoding of ["utf8", "UTF-8", "latin1", "ascii", "hex", "base64", "base64url", "utf16le", { encoding: "utf8" }, "nonsense"]) {
  attempt(() => escape(fs.readFileSync("a b/é😀.txt", encoding)));
}
const raw = fs.readFileSync("a b/é😀.txt");
console.log(raw instanceof Uint8Array, raw.length, raw[3], escape(raw), raw.toString("hex", 1, 3));
fs.copyFileSync("a b/é😀.txt", "a b/inner/copy");
fs.renameSync("a b/inner/copy", "a b/inner/moved");
console.log(fs.readdirSync("a b"), fs.readdirSync("a b", { recursive: true }).sort());
console.log(fs.readdirSync("a b", { withFileTypes: true }).map((entry) => [entry.name, entry.isFile(), entry.isDirectory()]));
const status = fs.statSync("a b/inner/moved");
console.log(status.size, status.isFile(), status.mtime instanceof Date, fs.statSync("none", { throwIfNoEntry: false }));
console.log(fs.existsSync("a b"), fs.existsSync("none"), fs.existsSync(1), fs.existsSync("\0"), fs.realpathSync(".") === process.cwd());
for (const action of [
  () => fs.readFileSync("none"), () => fs.readFileSync("\0"), () => fs.readFileSync({}), () => fs.writeFileSync("none/file", ""),
  () => fs.writeFileSync("file", 1), () => fs.writeFileSync("a b/inner/moved", "", { flag: "wx" }), () => fs.mkdirSync("a b"),
  () => fs.rmdirSync("a b"), () => fs.unlinkSync("none"), () => fs.statSync("none"), () => fs.readdirSync("none"), () => fs.accessSync("none"),
  () => fs.renameSync("none", "other"), () => fs.rmSync("none", { force: true }), () => fs.writeSync(1, "é\n"),
  () => fs.copyFileSync("a b/é😀.txt", "a b/inner/moved", fs.constants.COPYFILE_EXCL),
]) attempt(action);
for (const action of [() => fs.readFileSync("a b"), () => fs.rmSync("a b")]) {
  try { action(); } catch (error) { console.log(error.code); }
}
fs.rmdirSync(fs.mkdtempSync("scratch-"));
fs.rmSync("a b", { recursive: true });
console.log(fs.readdirSync("."));
