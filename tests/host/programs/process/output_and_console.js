const { Readable, Writable } = require("stream");
const { Console } = require("console");

const { write } = process.stdout;
const seen = [];
process.stdout.write = (text) => seen.push(text);
console.log("captured %d", 1);
console.group("group");
console.table([1]);
console.groupEnd();
process.stdout.write = write;
console.log(seen, process.stdout instanceof Writable, process.stdout.fd, process.stdout.isTTY, require("tty").isatty(-1));

process.stdout.cork();
process.stdout.write("6869", "hex");
console.log(" there");
process.stdout.uncork();

const sink = new Writable({ write: (chunk, encoding, done) => (console.log(JSON.stringify(`${chunk}`)), done()) });
const own = new Console({ stdout: sink, groupIndentation: 4, colorMode: true, inspectOptions: { depth: 0 } });
const { error } = own;
own.group("a");
error({ n: 1, deep: {} });
own.count();
class Loud extends Console {
  log(text) { super.log(text.toUpperCase()); }
}
new Loud(sink).log("loud");
console.log(console instanceof Console, own instanceof Console, console._stdout === process.stdout);
try { new Console({}); } catch ({ code }) { console.log(code); }

Readable.from(["piped\n"]).on("end", () => process.stdout.write("still open\n", () => console.log("written"))).pipe(process.stdout);
