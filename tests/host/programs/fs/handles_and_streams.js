const fs = require("node:fs");
const promises = require("node:fs/promises");
const { once } = require("node:events");
const { pipeline } = require("node:stream/promises");
const { pathToFileURL } = require("node:url");
const failure = (promise) => promise.then(() => "no failure", (error) => `${error.name} ${error.code}`);
function trace(stream, names) {
  const seen = [];
  for (const name of names.split(" ")) stream.on(name, (value) => seen.push(name === "data" ? `${value}` : (value?.code ?? name)));
  return new Promise((resolve) => stream.on("close", () => resolve(seen)));
}

async function handles() {
  const handle = await promises.open("file", "w+");
  console.log(await handle.write("one\ntwo\n"), await handle.writev([Buffer.from("three"), Buffer.from("\n")]));
  console.log(await handle.read(Buffer.alloc(3), 0, 3, 4), (await handle.read({ position: 8 })).bytesRead);
  await handle.utimes(1.5, new Date(2500));
  await handle.chmod(0o640);
  const status = await handle.stat({ bigint: true });
  console.log(status.size, status.atimeNs, status.mtime, status.mode & 0o777n, Object.keys(status), Object.keys(fs.statSync("file")));
  await handle.close();
  console.log(handle.fd, await failure(handle.stat()), await failure(handle.close()));
  for await (const line of (await promises.open("file")).readLines()) console.log(line);
  await promises.writeFile("pieces", (async function* () { yield "a"; yield Buffer.from("b"); })());
  await promises.appendFile("pieces", ["c", "d"]);
  console.log(await promises.readFile("pieces"), await (await fs.openAsBlob("pieces")).text());
  const controller = new AbortController();
  const reading = promises.readFile("file", { signal: controller.signal });
  controller.abort();
  console.log(await failure(reading), await failure(promises.writeFile("never", "", { signal: controller.signal })), fs.existsSync("never"));
}

async function streams() {
  const all = "open ready data end finish error close";
  console.log(await trace(fs.createReadStream("file", { start: 2, end: 9, highWaterMark: 3 }), all));
  console.log(await trace(fs.createReadStream("none"), all), await trace(fs.createReadStream("."), all));
  console.log(await trace(fs.createWriteStream("none/file").end("x"), all));
  const writer = fs.createWriteStream("file", { flags: "r+", start: 4, encoding: "hex", flush: true });
  writer.write("54");
  console.log(writer.pending, await trace(writer.end("574f"), all), writer.bytesWritten, writer.fd);
  await pipeline(fs.createReadStream("file", { highWaterMark: 2 }), fs.createWriteStream("copy"));
  console.log(fs.readFileSync("copy", "utf8"), await trace(fs.createReadStream("copy").destroy(), all));
  const handle = await promises.open("copy", "a");
  console.log(await trace(handle.createWriteStream().end("four"), all), handle.fd);
  const fd = fs.openSync("copy");
  await once(fs.createReadStream(null, { fd, autoClose: false }).resume(), "end");
  console.log(fs.fstatSync(fd).size, fs.closeSync(fd));
}

async function trees() {
  await promises.mkdir("tree/inner", { recursive: true });
  for (const name of ["tree/a.txt", "tree/inner/b.txt", "tree/inner/c.log"]) fs.writeFileSync(name, name);
  fs.symlinkSync("a.txt", "tree/link");
  fs.utimesSync("tree/a.txt", 10, 20);
  await promises.cp("tree", "out/tree", { recursive: true, preserveTimestamps: true, verbatimSymlinks: true, filter: async (path) => !path.endsWith(".log") });
  console.log((await promises.readdir("out", { recursive: true })).sort(), fs.readlinkSync("out/tree/link"), fs.statSync("out/tree/a.txt").mtimeMs);
  const entries = [];
  for await (const entry of await promises.opendir("tree")) entries.push(entry);
  console.log(entries.sort((a, b) => (a.name < b.name ? -1 : 1)), entries[0] instanceof fs.Dirent, entries.map((entry) => entry.isFile()));
  const [system, big] = [fs.statfsSync("."), await promises.statfs(".", { bigint: true })];
  console.log(Object.keys(system), system.type, system.bsize, big.blocks, require("node:constants").O_CREAT === fs.constants.O_CREAT);
  console.log(fs.readFileSync(pathToFileURL("tree/a.txt"), "utf8"));
}

async function watchers() {
  const watcher = fs.watch("tree");
  fs.writeFileSync("tree/new", "");
  console.log(await once(watcher, "change"));
  watcher.close();
  const changes = promises.watch("tree/new");
  const next = changes.next();
  fs.appendFileSync("tree/new", "more");
  console.log((await next).value, await changes.return());
  const sizes = [];
  await new Promise((resolve) => fs.watchFile("later", { interval: 5 }, (current, previous) => {
    if (sizes.push([current.size, previous.size]) > 1) resolve();
    else fs.renameSync("tree/new", "later");
  }));
  fs.unwatchFile("later");
  console.log(sizes);
}

function order() {
  return new Promise((resolve) => fs.readFile("file", () => {
    setTimeout(() => resolve(console.log("timer")), 0);
    setImmediate(console.log, "immediate");
    process.nextTick(console.log, "tick");
  }) ?? setImmediate(console.log, "before the file"));
}

(async () => {
  process.chdir(fs.mkdtempSync("handles-"));
  for (const part of [handles, streams, trees, watchers, order]) await part();
})();
