// Seeded key presses at a narrow terminal. What is written, the keys, the lines and the history must all agree.
const { EventEmitter } = require("node:events");
const readline = require("node:readline");

process.env.TERM = "xterm";
const [FIRST, COUNT] = /^\d+$/.test(process.argv[2]) ? process.argv.slice(2).map(Number) : [1, 20];
const TEXT = ["a", "ab", "B", " ", "-", "foo bar", "é", "漢", "😀", "\t", "\t", "\r", "\n", "\r\n", "x\ty", "7"];
const CONTROLS = [..."\x01\x02\x04\x05\x06\b\x0b\x0c\x0e\x10\x15\x17\x19\x1e\x1f\x7f\x03\0"];
const ESCAPES = "[A [A [B [C [D [H [F OA OH [3~ [1~ [4~ [1;5C [1;5D [3;5~ [3;6~ [3;3~ b f d y \x7f [Z [15~ [[A OP [a Od [2$ [200~ . \x1b[A [99~"
  .split(" ").map((rest) => `\x1b${rest}`);
const WORDS = ["about", "above", "abyss", "", "foo", "foo barn", "Bar"];

for (let number = FIRST; number < FIRST + COUNT; number++) {
  let seed = number * 7919 + 1;
  const pick = (choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
  const events = [];
  const log = (...values) => events.push(JSON.stringify(values).replaceAll(" ", "_"));
  const input = Object.assign(new EventEmitter(), { pause() {}, resume() {} });
  const output = Object.assign(new EventEmitter(), { columns: pick([9, 20, 80]), write: (text) => log(text) });
  const lines = readline.createInterface({
    input,
    output,
    terminal: true,
    crlfDelay: Infinity,
    prompt: pick(["> ", "\x1b[1mbold\x1b[0m ", "two\nrows", ""]),
    history: pick([[], ["abc", "foo", "ab"]]),
    historySize: pick([0, 3, 30]),
    removeHistoryDuplicates: pick([true, false]),
    completer: pick([undefined, (line) => [WORDS.filter((word) => word.startsWith(line)), line]]),
  });
  for (const name of ["line", "history", "SIGINT", "close", "pause", "resume"]) lines.on(name, (value) => log(name, value));
  input.on("keypress", (text, key) => log(text, ...Object.values(key)));
  lines.prompt();
  for (let step = 0; step < 25; step++) {
    const keys = pick(pick([TEXT, TEXT, CONTROLS, ESCAPES]));
    // Node 20 scrambles what is pasted into the middle of a line, so there it is typed.
    const isTyped = TEXT.includes(keys) && lines.cursor < lines.line.length;
    for (const chunk of isTyped ? keys : [keys]) input.emit("data", Buffer.from(chunk));
    log(lines.line, lines.cursor);
  }
  console.log(number, "keys", events.join(" "));
}
