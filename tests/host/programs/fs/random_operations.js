// A seeded sequence of operations on a few paths, each in one of its three forms.
const fs = require("node:fs");
const { promisify } = require("node:util");
let seed = Number(process.argv[2]) || 7;
const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
const pick = (...choices) => choices[below(choices.length)];
const path = () => pick("a", "b", "é😀", "a", "b", "a/b", "a/c", "b/a", "a/b/c");
const text = () => "abcdefgh".slice(below(8));
const descriptors = [];
const descriptor = () => descriptors.at(-1 - below(2)) ?? 999;
const position = () => pick(null, 0, 3, 12);
const OPERATIONS = [
  () => ["writeFile", path(), text(), { flag: pick("w", "wx", "a", "r+") }], () => ["appendFile", path(), Buffer.from(text())],
  () => ["readFile", pick(path(), Buffer.from(path())), "latin1"], () => ["mkdir", path(), { recursive: pick(true, false) }],
  () => ["rmdir", path()], () => ["unlink", path()], () => ["rm", pick("a", "b", "é😀"), { recursive: true, force: pick(true, false) }],
  () => ["rename", path(), path()], () => ["link", path(), path()],
  () => ["symlink", pick("a", "b", "c"), path()], () => ["readlink", path()], () => ["stat", path()], () => ["lstat", path()],
  () => ["readdir", pick(".", path())], () => ["truncate", path(), below(9)], () => ["chmod", path(), pick(0o700, 0o755, "770")],
  () => ["access", path()], () => ["open", path(), pick("r+", "w+", "a+", "wx")], () => ["fstat", descriptor()],
  () => ["read", descriptor(), Buffer.alloc(6), 1, 4, position()], () => ["write", descriptor(), text() + "!", position()],
  () => ["writev", descriptor(), [Buffer.from(text()), Buffer.from("+")], position()], () => ["ftruncate", descriptor(), below(9)],
  // No target is replaced: Node deletes it when the source is a folder, and glassjs keeps it.
  () => ["copyFile", path(), `copy${below(3)}`, fs.constants.COPYFILE_EXCL],
  () => ["readv", descriptor(), [Buffer.alloc(2), Buffer.alloc(3)], position()],
];
const FORMS = [
  (name, values) => fs[`${name}Sync`](...values),
  (name, values) => promisify(fs[name])(...values),
  (name, values) => (name !== "open" && fs.promises[name] ? fs.promises[name] : promisify(fs[name]))(...values),
];
function shown(name, result) {
  if (name === "open") return descriptors.push(result);
  if (name === "mkdir") return result?.replace(`${process.cwd()}/`, "");
  return result instanceof fs.Stats ? [result.mode.toString(8), result.isFile() && [result.size, result.nlink]] : result;
}
(async () => {
  process.chdir(fs.mkdtempSync("random-"));
  const here = process.cwd();
  for (let count = 0; count < 400; count++) {
    const [name, ...values] = pick(...OPERATIONS)();
    const form = below(FORMS.length);
    let outcome;
    try { outcome = shown(name, await FORMS[form](name, values)); } catch (error) { outcome = error.code; }
    console.log(form, name, JSON.stringify([values.slice(typeof values[0] === "number" ? 1 : 0), outcome]));
  }
  for (const fd of descriptors) fs.closeSync(fd);
  process.chdir("..");
  fs.rmSync(here, { recursive: true });
})();
