// The line editor of a terminal: Emacs's keys, a kill ring, undo, history with a search by prefix, and completion.
// The line, the cursor and the history are public, so they are fields of the `Interface`, here called the owner.
"use strict";

const { clearScreenDown, cursorTo, moveCursor } = require("internal/readline/cursor");
const { tabulate } = require("internal/readline/display");
const process = require("process");

const KILL_RING_SIZE = 32;
const UNDO_SIZE = 2048;

class Editor {
  isDumb = process.env.TERM === "dumb";
  #killRing = [];
  #killIndex = 0;
  #isYanking = false;
  #undone = [];
  #done = [];
  #searchPrefix = null; // what the line began with when the arrows started to go through the history
  #previousKey = null;

  constructor(owner, splitter) {
    this.owner = owner;
    this.splitter = splitter;
  }

  press(text, key) {
    const { owner } = this;
    const modifier = key.ctrl && key.shift ? "ctrl+shift+" : key.ctrl ? "ctrl+" : key.meta ? "meta+" : "";
    const chord = modifier + (key.sequence in UNDO_KEYS ? UNDO_KEYS[key.sequence] : key.name);
    const followsReturn =
      modifier === "" && key.name !== "escape" && !(key.sequence in UNDO_KEYS) && this.splitter.takeReturn();
    this.followsTab = this.#previousKey?.name === "tab";
    this.#previousKey = key;
    this.#isYanking &&= chord === "meta+y";
    const searches = (chord === "up" || chord === "down") && !key.shift;
    if (!searches && this.#searchPrefix !== null && owner.historyIndex === owner.history.length)
      owner.historyIndex = -1;
    this.#searchPrefix = searches ? (this.#searchPrefix ?? owner.line.slice(0, owner.cursor)) : null;
    if (key.name === "escape" || (chord === "enter" && followsReturn)) return;
    const command = this.isDumb && !DUMB_CHORDS.includes(chord) ? undefined : COMMANDS[chord];
    if (command !== undefined) command(this, owner, text);
    else if (modifier === "" && typeof text === "string") this.type(text);
  }

  type(text) {
    text.split(/\r\n|\n|\r/).forEach((part, index) => {
      if (index > 0) this.enter();
      if (part !== "") this.insert(part);
    });
  }

  enter() {
    const { owner } = this;
    const line = this.#addToHistory();
    this.#done = [];
    this.#undone = [];
    owner.clearLine();
    owner._onLine(line);
  }

  // The cursor

  get characterLeft() {
    const { line, cursor } = this.owner;
    return Math.max(cursor - (line.codePointAt(cursor - 2) > 0xffff ? 2 : 1), 0);
  }

  get characterRight() {
    const { line, cursor } = this.owner;
    return Math.min(cursor + (line.codePointAt(cursor) > 0xffff ? 2 : 1), line.length);
  }

  get wordLeft() {
    const { line, cursor } = this.owner;
    return cursor - /^\s*(?:[^\w\s]+|\w+)?/.exec(line.slice(0, cursor).split("").reverse().join(""))[0].length;
  }

  endOfMatch(pattern) {
    const { line, cursor } = this.owner;
    return cursor + (pattern.exec(line.slice(cursor))?.[0].length ?? 0);
  }

  moveTo(position) {
    const { owner } = this;
    const before = owner.getCursorPos();
    owner.cursor = Math.min(Math.max(position, 0), owner.line.length);
    const after = owner.getCursorPos();
    if (before.rows === after.rows) moveCursor(owner.output, after.cols - before.cols, 0);
    else owner._refreshLine();
  }

  // Changes

  #remember() {
    if (this.#done.push({ line: this.owner.line, cursor: this.owner.cursor }) > UNDO_SIZE) this.#done.shift();
  }

  #show(line, cursor = line.length) {
    Object.assign(this.owner, { line, cursor })._refreshLine();
  }

  insert(text) {
    const { owner } = this;
    const { line, cursor } = owner;
    this.#remember();
    if (cursor < line.length)
      return this.#show(line.slice(0, cursor) + text + line.slice(cursor), cursor + text.length);
    const isPasted = !owner.isCompletionEnabled; // to measure the line at each character would take quadratic time
    const rows = isPasted || this.isDumb ? null : owner.getCursorPos().rows;
    owner.line += text;
    owner.cursor += text.length;
    return rows !== null && owner.getCursorPos().rows > rows ? owner._refreshLine() : owner._writeToOutput(text);
  }

  /** Removes what is between the cursor and the position, and gives it. */
  #cut(position) {
    const { line, cursor } = this.owner;
    const [start, end] = [Math.min(cursor, position), Math.max(cursor, position)];
    this.#remember();
    this.#show(line.slice(0, start) + line.slice(end), start);
    return line.slice(start, end);
  }

  deleteTo(position) {
    if (position !== this.owner.cursor) this.#cut(position);
  }

  killTo(position) {
    const text = this.#cut(position);
    if (text === "" || text === this.#killRing[0]) return;
    this.#killRing = [text, ...this.#killRing].slice(0, KILL_RING_SIZE);
    this.#killIndex = 0;
  }

  yank() {
    this.#isYanking = this.#killRing.length > 0;
    if (this.#isYanking) this.insert(this.#killRing[this.#killIndex]);
  }

  yankOlder() {
    if (!this.#isYanking || this.#killRing.length < 2) return;
    const { line, cursor } = this.owner;
    const head = line.slice(0, cursor - this.#killRing[this.#killIndex].length);
    this.#killIndex = (this.#killIndex + 1) % this.#killRing.length;
    const text = head + this.#killRing[this.#killIndex];
    this.#show(text + line.slice(cursor), text.length);
  }

  undo(isRedo) {
    const [from, to] = isRedo ? [this.#undone, this.#done] : [this.#done, this.#undone];
    if (from.length === 0) return;
    to.push({ line: this.owner.line, cursor: this.owner.cursor });
    const { line, cursor } = from.pop();
    this.#show(line, cursor);
  }

  // History, whose newest line comes first

  /** Gives the line, which a listener of "history" cannot change. */
  #addToHistory() {
    const { owner } = this;
    const { history, line } = owner;
    if (owner.historySize === 0 || line.trim() === "") return line;
    if (history[0] !== line) {
      if (owner.removeHistoryDuplicates && history.includes(line)) history.splice(history.indexOf(line), 1);
      if (history.unshift(line) > owner.historySize) history.pop();
    }
    owner.historyIndex = -1;
    owner.emit("history", history);
    return line;
  }

  /** A step of 1 goes to an older line, and -1 to a newer one. Past either end is the prefix itself. */
  recall(step) {
    const { owner } = this;
    const { history } = owner;
    const prefix = this.#searchPrefix ?? "";
    let index = owner.historyIndex + step;
    if (index < -1 || index > history.length || history.length === 0) return;
    this.#remember();
    while (index in history && (!history[index].startsWith(prefix) || history[index] === owner.line)) index += step;
    owner.historyIndex = index;
    this.#show(history[index] ?? prefix);
  }

  // Completion

  complete() {
    const { owner, followsTab } = this;
    owner.pause();
    owner._complete(owner.line.slice(0, owner.cursor), (error, result) => {
      owner.resume();
      if (error) owner._writeToOutput(`Tab completion error: ${require("util").inspect(error)}`);
      else if (result[0]?.length > 0) this.#offer(result[0], result[1], followsTab);
    });
  }

  /** Completes as far as all agree. If that adds nothing, a second tab lists them. */
  #offer(completions, start, lists) {
    const { owner } = this;
    const prefix = commonPrefix(completions.filter((completion) => completion !== ""));
    if (prefix.startsWith(start) && prefix.length > start.length) {
      this.insert(prefix.slice(start.length));
    } else if (!start.startsWith(prefix)) {
      const head = owner.line.slice(0, owner.cursor - start.length) + prefix;
      this.#show(head + owner.line.slice(owner.cursor), head.length);
    } else if (lists) {
      this.#remember();
      owner._writeToOutput(tabulate(completions, owner.columns));
      owner._refreshLine();
    }
  }

  suspend() {
    const { owner } = this;
    if (process.platform === "win32" || owner.emit("SIGTSTP")) return;
    process.once("SIGCONT", () => {
      if (!owner.paused) owner.pause().emit("SIGCONT");
      owner._setRawMode(true);
      owner._refreshLine();
    });
    owner._setRawMode(false);
    process.kill(process.pid, "SIGTSTP");
  }
}

function commonPrefix(texts) {
  const sorted = texts.toSorted();
  const [first = "", last = ""] = [sorted[0], sorted.at(-1)];
  let length = 0;
  while (length < first.length && first[length] === last[length]) length++;
  return first.slice(0, length);
}

const UNDO_KEYS = { __proto__: null, "\x1f": "undo", "\x1e": "redo" };
const DUMB_CHORDS = ["ctrl+c", "ctrl+d", "return", "enter"];
const COMMANDS = { __proto__: null };

function bind(chords, command) {
  for (const chord of chords.split(" ")) COMMANDS[chord] = command;
}

bind("left ctrl+b", (editor) => editor.moveTo(editor.characterLeft));
bind("right ctrl+f", (editor) => editor.moveTo(editor.characterRight));
bind("home ctrl+a", (editor) => editor.moveTo(0));
bind("end ctrl+e", (editor) => editor.moveTo(Infinity));
bind("ctrl+left meta+b", (editor) => editor.moveTo(editor.wordLeft));
bind("ctrl+right meta+f", (editor) => editor.moveTo(editor.endOfMatch(/^(?:\s+|[^\w\s]+|\w+)\s*/)));
bind("backspace ctrl+h", (editor) => editor.deleteTo(editor.characterLeft));
bind("delete", (editor) => editor.deleteTo(editor.characterRight));
bind("ctrl+w ctrl+backspace meta+backspace", (editor) => editor.deleteTo(editor.wordLeft));
bind("ctrl+delete meta+d meta+delete", (editor) => editor.deleteTo(editor.endOfMatch(/^(?:\s+|\W+|\w+)\s*/)));
bind("ctrl+u ctrl+shift+backspace", (editor) => editor.killTo(0));
bind("ctrl+k ctrl+shift+delete", (editor, owner) => editor.killTo(owner.line.length));
bind("ctrl+y", (editor) => editor.yank());
bind("meta+y", (editor) => editor.yankOlder());
bind("undo", (editor) => editor.undo(false));
bind("redo", (editor) => editor.undo(true));
bind("up ctrl+p", (editor) => editor.recall(1));
bind("down ctrl+n", (editor) => editor.recall(-1));
bind("ctrl+z", (editor) => editor.suspend());
bind("ctrl+c", (editor, owner) => owner.emit("SIGINT") || owner.close());
bind("ctrl+d", (editor, owner) => (owner.line === "" ? owner.close() : editor.deleteTo(editor.characterRight)));
bind("enter", (editor) => editor.enter());
bind("return", (editor) => {
  editor.enter();
  editor.splitter.noteReturn();
});
bind("tab", (editor, owner, text) => {
  if (typeof owner.completer === "function" && owner.isCompletionEnabled) editor.complete();
  else if (typeof text === "string") editor.type(text);
});
bind("ctrl+l", (editor, owner) => {
  cursorTo(owner.output, 0, 0);
  clearScreenDown(owner.output);
  owner._refreshLine();
});

module.exports = { Editor };
