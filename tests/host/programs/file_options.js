const fs = require("node:fs");
process.noDeprecation = true; // rmdirSync's `recursive` is deprecated
const attempt = (action) => {
  let outcome;
  try { outcome = action(); } catch (error) { outcome = `${error.name} ${error.code}`; }
  console.log(String(action).slice(6), "->", outcome);
};
const mode = (path) => (fs.statSync(path).mode & 0o777).toString(8);
const text = (path) => fs.readFileSync(path, "utf8");
for (const action of [
  () => (fs.writeFileSync("secret", "one", { mode: 0o600 }), mode("secret")),
  () => (fs.writeFileSync("secret", "two", { mode: 0o666, flush: true }), [mode("secret"), text("secret")]),
  () => (fs.appendFileSync("log", "one", { mode: "640" }), mode("log")),
  () => fs.writeFileSync("never", "", { mode: "rw" }),
  () => fs.writeFileSync("never", "", { mode: -1 }),
  () => fs.writeFileSync("never", "", { mode: true }),
  () => fs.writeFileSync("never", "", { flush: "yes" }),
  () => fs.writeFileSync("never", "", { flag: "q" }),
  () => fs.writeFileSync("never", "", { flag: "r+" }),
  () => fs.writeFileSync("never", "", 0o600),
  () => fs.writeFileSync("never", new Uint8Array(1), "nonsense"),
  () => fs.existsSync("never"),
  () => fs.writeFileSync("log", "lost", { flag: "r" }),
  () => (fs.writeFileSync("log", "O", { flag: "r+" }), text("log")),
  () => (fs.writeFileSync("log", "!", { flag: "as+" }), text("log")),
  () => fs.appendFileSync("log", "", { flag: "ax" }),
  () => [fs.readFileSync("made", { flag: "a+", encoding: "utf8" }), fs.existsSync("made")],
  () => fs.readFileSync("log", { flag: "a" }),
  () => fs.readFileSync("log", { flag: "q" }),
  () => fs.readFileSync("log", { flag: 0, encoding: "utf8" }),

  () => [fs.mkdirSync("private", { mode: 0o700 }), mode("private")],
  () => [fs.mkdirSync("numbered", 0o710), mode("numbered"), fs.mkdirSync("spelt", "750"), mode("spelt")],
  () => [fs.mkdirSync("private/a/b/", { recursive: true, mode: 0o700 }), mode("private/a"), mode("private/a/b")],
  () => fs.mkdirSync("private/a/b", { recursive: true }),
  () => fs.mkdirSync("log", { recursive: true }),
  () => fs.mkdirSync("log/a/b", { recursive: true }),
  () => fs.mkdirSync("never", { recursive: "false" }),

  () => (fs.copyFileSync("secret", "copy"), [mode("copy"), text("copy")]),
  () => (fs.copyFileSync("secret", "log", fs.constants.COPYFILE_FICLONE), [mode("log"), text("log")]),
  () => (fs.copyFileSync("secret", "./secret"), text("secret")),
  () => fs.copyFileSync("secret", "never", 8),
  () => fs.copyFileSync("secret", "never", "1"),
  () => fs.accessSync("secret", 8),
  () => fs.accessSync("secret", "r"),

  () => ["size", "mode", "ino", "mtimeMs", "mtimeNs", "mtime"].map((key) => typeof fs.statSync("secret", { bigint: true })[key]),
  () => [fs.lstatSync("secret", { bigint: true }).size, fs.statSync("private", { bigint: true }).isDirectory()],
  () => fs.statSync("secret").ino === Number(fs.statSync("secret", { bigint: true }).ino),

  () => [fs.readdirSync("private", "hex"), fs.readdirSync("private", { encoding: "base64", withFileTypes: true })[0].name],
  () => fs.readdirSync("private", "buffer").map((name) => [name instanceof Uint8Array, name.toString()]),
  () => fs.readdirSync("private", "nonsense"),
  () => fs.readdirSync("private", { recursive: 1 }),
  () => [fs.realpathSync("log", "hex").slice(-6), fs.realpathSync("log", { encoding: "buffer" }) instanceof Uint8Array],
  () => fs.mkdtempSync("private/t", "hex").slice(0, 18),

  () => fs.rmSync("private", { recursive: "false" }),
  () => fs.rmSync("log", { force: 1 }),
  () => fs.rmSync("log", { maxRetries: -1 }),
  () => fs.rmSync("log", { retryDelay: "1" }),
  () => fs.rmSync("log", true),
  () => fs.rmdirSync("private", { recursive: "false" }),
  () => [fs.existsSync("private/a"), fs.existsSync("log")],

  () => fs.writeSync(1, new TextEncoder().encode("abcdef"), { offset: 1, length: 2 }),
  () => fs.writeSync(1, new TextEncoder().encode("abcdef"), 4),
  () => fs.writeSync(1, new Uint8Array(2), 3),
  () => fs.writeSync(1, new Uint8Array(2), 1, 2),
]) attempt(action);
fs.writeFileSync("private/a/read-only", "", { mode: 0o400 });
for (const name of fs.readdirSync(".")) fs.rmSync(name, { recursive: true, force: true, maxRetries: 2, retryDelay: 1 });
console.log(fs.readdirSync("."));
