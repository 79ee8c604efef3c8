// readline without a terminal, its promises, and the functions that move the cursor.
const readline = require("node:readline");
const { PassThrough, Readable } = require("node:stream");
const { promisify } = require("node:util");

async function linesOf(...chunks) {
  const lines = [];
  for await (const line of readline.createInterface({ input: Readable.from(chunks), crlfDelay: Infinity })) lines.push(line);
  return lines;
}

function dialogue(module, options) {
  const [input, output] = [new PassThrough(), new PassThrough({ encoding: "utf8" })];
  return { input, output, lines: module.createInterface({ input, output, ...options }) };
}

const cases = {
  endings: () => linesOf("a\nb\r\nc\rd\n\n\r\r\ne\u2028f"),
  cutEverywhere: () => linesOf(...Array.from(Buffer.from("é\r\n😀\r\rlast\r"), (byte) => Buffer.of(byte))),
  nothing: () => linesOf(),
  many: async () => (await linesOf("line\n".repeat(1500), "line\n".repeat(1500))).length,
  failingInput: () => linesOf("a\n", null),
  async events() {
    const { input, output, lines } = dialogue(readline, { prompt: "? " });
    const seen = [];
    for (const name of ["line", "pause", "resume", "close"]) lines.on(name, (line) => seen.push(`${name} ${line}`));
    lines.prompt();
    lines.question("name: ", (answer) => seen.push(`answer ${answer} ${lines.getPrompt()}`));
    lines.pause().write("typed\nmore");
    input.end("\nrest");
    await new Promise((resolve) => lines.on("close", resolve));
    lines.close();
    return [seen, output.read()];
  },
  async promised() {
    const { input, output, lines } = dialogue(readline.promises);
    setImmediate(() => input.write("42\n"));
    return [await lines.question("age: "), output.read()];
  },
  promisified() {
    const { input, lines } = dialogue(readline);
    setImmediate(() => input.write("yes\n"));
    return promisify(lines.question).call(lines, "ok? ");
  },
  async aborted() {
    const { output, lines } = dialogue(readline.promises);
    const controller = new AbortController();
    const answer = lines.question("q", { signal: controller.signal }).catch((error) => error.code);
    controller.abort();
    return [await answer, output.read(), lines.getPrompt()];
  },
  closed: () => [dialogue(readline).lines].map((lines) => lines.question("q", () => {}, lines.close())),
  closedBySignal: () => new Promise((resolve) => dialogue(readline, { signal: AbortSignal.abort() }).lines.on("close", resolve)),
  badCompleter: () => dialogue(readline, { completer: 1 }),
  badHistorySize: () => dialogue(readline, { historySize: -1 }),
  async cursor() {
    const output = new PassThrough({ encoding: "utf8" });
    readline.cursorTo(output, 1, 2);
    readline.cursorTo(output, 3, () => {});
    readline.moveCursor(output, -1, 2);
    for (const direction of [-1, 0, 1]) readline.clearLine(output, direction);
    readline.clearScreenDown(output);
    await new readline.promises.Readline(output).cursorTo(9).rollback().moveCursor(1, -1).clearLine(0).commit();
    return [output.read(), readline.cursorTo(null, 1)];
  },
  rowWithoutColumn: () => readline.cursorTo(new PassThrough(), undefined, 1),
  escapeAlone() {
    const input = new PassThrough();
    readline.emitKeypressEvents(input, { escapeCodeTimeout: 1 });
    input.write("\x1b");
    return new Promise((resolve) => input.on("keypress", (...values) => resolve(values)));
  },
};

(async () => {
  for (const [name, run] of Object.entries(cases)) {
    console.log(name, await (async () => run())().catch((error) => `throws ${error.code} ${error}`));
  }
})();
