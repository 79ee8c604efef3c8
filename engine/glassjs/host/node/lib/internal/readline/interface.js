// What the two `Interface` classes of readline share: options, prompts, and the splitting of input into lines.
// With a terminal, keys go to the line editor instead, which is loaded only then.
"use strict";

const { checkArray, checkInteger, checkNumber, checkString, codedError, invalidValue } = require("binding/errors");
const { nextTick } = require("binding/loop");
const EventEmitter = require("events");
const { checkSignal, whenAborted } = require("internal/abort");
const { StringDecoder } = require("string_decoder");

const EDITOR = Symbol("editor");
const QUESTION = Symbol("question"); // { answer, oldPrompt } while one is open
const SPLITTER = Symbol("splitter");
const LEAST_CRLF_DELAY = 100;

/** Finds the lines in a sequence of chunks. Each chunk is scanned once, however long a line is. */
class LineSplitter {
  #decoder = new StringDecoder("utf8");
  #returnTime = null; // when a carriage return ended the input so far
  unfinished = "";

  constructor(crlfDelay) {
    this.crlfDelay = crlfDelay;
  }

  noteReturn() {
    this.#returnTime = this.crlfDelay === Infinity ? 0 : Date.now();
  }

  /** Whether a line feed that comes now belongs to the carriage return before it. */
  takeReturn() {
    const time = this.#returnTime;
    this.#returnTime = null;
    return time !== null && (this.crlfDelay === Infinity || Date.now() - time <= this.crlfDelay);
  }

  split(chunk) {
    let text = this.#decoder.write(chunk);
    if (text === "") return [];
    if (this.takeReturn() && text[0] === "\n") text = text.slice(1);
    if (text.endsWith("\r")) this.noteReturn();
    const lines = (text.includes("\r") ? text.replaceAll("\r\n", "\n").replaceAll("\r", "\n") : text).split("\n");
    lines[0] = this.unfinished + lines[0];
    this.unfinished = lines.pop();
    return lines;
  }
}

function takeOptions(self, options) {
  const { completer, escapeCodeTimeout = 500, output } = options;
  if (completer !== undefined && typeof completer !== "function") throw invalidValue("completer", completer);
  if (!Number.isFinite(escapeCodeTimeout)) throw invalidValue("input.escapeCodeTimeout", escapeCodeTimeout);
  Object.assign(self, {
    isCompletionEnabled: true,
    escapeCodeTimeout,
    tabSize: checkInteger("tabSize", options.tabSize ?? 8, 1, 2 ** 32 - 1),
    line: "",
    output,
    input: options.input,
    history: checkArray("history", options.history === undefined ? [] : options.history),
    historySize: checkNumber("historySize", options.historySize === undefined ? 30 : options.historySize, 0),
    removeHistoryDuplicates: Boolean(options.removeHistoryDuplicates),
    crlfDelay: Math.max(LEAST_CRLF_DELAY, options.crlfDelay || 0),
    completer,
    terminal: Boolean(options.terminal === undefined ? output?.isTTY : options.terminal),
    _prompt: options.prompt ?? "> ",
  });
  // Here a chunk of a file can take longer than the default delay, which must not turn CRLF into two line ends.
  self[SPLITTER] = new LineSplitter(self.terminal || options.crlfDelay ? self.crlfDelay : Infinity);
  self[QUESTION] = self[EDITOR] = null;
}

function listen(self) {
  const { input, output } = self;
  const onEnd = () => {
    const rest = self.terminal ? self.line : self[SPLITTER].unfinished;
    if (rest !== "") self.emit("line", rest);
    self.close();
  };
  const links = [[input, "error", (error) => self.emit("error", error)], [input, "end", onEnd]];
  if (self.terminal) {
    require("internal/readline/keys").emitKeypressEvents(input, self);
    links.push([input, "keypress", (text, key) => self._ttyWrite(text, key)]);
    if (output) links.push([output, "resize", () => self._refreshLine()]);
  } else {
    links.push([input, "data", (chunk) => self._normalWrite(chunk)]);
  }
  for (const [emitter, name, listener] of links) emitter.on(name, listener);
  self.once("close", () => links.forEach(([emitter, name, listener]) => emitter.removeListener(name, listener)));
}

// A function and not a class, because older code extends it with `Interface.call(this)`.
function InterfaceBase(input, output, completer, terminal) {
  const options = input?.input ? input : { input, output, completer, terminal };
  const signal = options.signal && checkSignal("options.signal", options.signal);
  EventEmitter.call(this);
  takeOptions(this, options);
  if (this.terminal) {
    this[EDITOR] = new (require("internal/readline/editor").Editor)(this, this[SPLITTER]);
    Object.assign(this, { cursor: 0, historyIndex: -1 });
  }
  listen(this);
  if (this.terminal) this._setRawMode(true);
  if (signal?.aborted) nextTick(() => this.close());
  else if (signal) this.once("close", whenAborted(signal, () => this.close()));
  this.input.resume();
}

function display() {
  return require("internal/readline/display");
}

/** Shows the query, and has the next line go to `answer`. An abort withdraws the question, and calls `onAbort`. */
function ask(self, query, signal, answer, onAbort) {
  if (self.closed) throw codedError(Error, "ERR_USE_AFTER_CLOSE", "readline was closed");
  if (self[QUESTION] === null) {
    const stopWatching = whenAborted(signal, () => {
      endQuestion(self);
      self.clearLine();
      onAbort?.();
    });
    self[QUESTION] = { answer, stopWatching, oldPrompt: self._prompt };
    self.setPrompt(query);
  }
  self.prompt();
}

function endQuestion(self) {
  const { answer, oldPrompt, stopWatching } = self[QUESTION];
  self[QUESTION] = null;
  stopWatching();
  self.setPrompt(oldPrompt);
  return answer;
}

Object.setPrototypeOf(InterfaceBase, EventEmitter);
Object.setPrototypeOf(InterfaceBase.prototype, EventEmitter.prototype);
Object.defineProperty(InterfaceBase.prototype, "columns", {
  get() {
    return this.output?.columns || Infinity;
  },
  configurable: true,
});

Object.assign(InterfaceBase.prototype, {
  setPrompt(prompt) {
    this._prompt = prompt;
  },

  getPrompt() {
    return this._prompt;
  },

  prompt(preserveCursor) {
    if (this.paused) this.resume();
    if (!this.terminal || this[EDITOR].isDumb) return this._writeToOutput(this._prompt);
    if (!preserveCursor) this.cursor = 0;
    return this._refreshLine();
  },

  close() {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this._setRawMode(false);
    this.closed = true;
    this.emit("close");
  },

  pause() {
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit("pause");
    return this;
  },

  resume() {
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit("resume");
    return this;
  },

  write(data, key) {
    if (this.paused) this.resume();
    if (this.terminal) this._ttyWrite(data, key);
    else this._normalWrite(data);
  },

  clearLine() {
    if (this.terminal) this[EDITOR].moveTo(this.line.length);
    this._writeToOutput("\r\n");
    this.line = "";
    this.cursor = this.prevRows = 0;
  },

  getCursorPos() {
    return display().positionAfter(this, this._prompt + this.line.slice(0, this.cursor));
  },

  [Symbol.asyncIterator]() {
    const { iterateEvents } = require("internal/events/waiting");
    const options = { close: ["close"], highWaterMark: 1024 };
    return (this[SPLITTER].iterator ??= iterateEvents(this, "line", options, (values) => values[0]));
  },

  // The rest is undocumented. Packages call it, and replace `_writeToOutput` to hide a password.

  _writeToOutput(text) {
    checkString("stringToWrite", text);
    this.output?.write(text);
  },

  _setRawMode(mode) {
    const wasRaw = this.input.isRaw;
    this.input.setRawMode?.(mode);
    return wasRaw;
  },

  _onLine(line) {
    if (this[QUESTION] === null) this.emit("line", line);
    else endQuestion(this)(line);
  },

  _normalWrite(chunk) {
    if (chunk === undefined) return;
    const lines = this[SPLITTER].split(chunk);
    for (let index = 0; index < lines.length; index++) this._onLine(lines[index]);
  },

  _ttyWrite(text, key) {
    this[EDITOR].press(text, key ?? {});
  },

  _refreshLine() {
    display().redraw(this);
  },

  _getDisplayPos(text) {
    return display().positionAfter(this, text);
  },

  _getCursorPos() {
    return this.getCursorPos();
  },

  _moveCursor(distance) {
    this[EDITOR].moveTo(this.cursor + distance);
  },

  _insertString(text) {
    this[EDITOR].insert(text);
  },
});

module.exports = { InterfaceBase, ask };
