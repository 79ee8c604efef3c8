// `emitKeypressEvents`: splits a terminal's input into keys, by the escape sequences of xterm, rxvt and Linux.
"use strict";

const { clearTimeout, setTimeout } = require("binding/loop");
const { StringDecoder } = require("string_decoder");

const ESCAPE = "\x1b";
const ESCAPE_TIMEOUT = 500; // after which ESC is a key, and not the start of a sequence
const DECODES_KEYS = Symbol("decodes keys");

// An introducer, parameters and a final character; or else one character. The last group is empty if input is missing.
// eslint-disable-next-line no-control-regex
const KEY = /(\x1b{1,2})(?:(O|\[\[?)(\d{0,3}(?:;\d?)?))?([^]?)|[^]/uy;

const BY_LETTER = { A: "up", B: "down", C: "right", D: "left", E: "clear", F: "end", H: "home" };
Object.assign(BY_LETTER, { P: "f1", Q: "f2", R: "f3", S: "f4" });
const BY_NUMBER = {
  1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end",
  11: "f1", 12: "f2", 13: "f3", 14: "f4", 15: "f5", 17: "f6", 18: "f7", 19: "f8", 20: "f9", 21: "f10",
  23: "f11", 24: "f12", 200: "paste-start", 201: "paste-end",
};
const BY_CHARACTER = {
  __proto__: null,
  "\r": "return", "\n": "enter", "\t": "tab", "\b": "backspace", "\x7f": "backspace", "\x1b": "escape", " ": "space",
};

function describeSequence(key, introducer, parameters, final) {
  const isNumbered = "~^$".includes(final);
  const numbers = parameters.split(";");
  const modifiers = (Number(isNumbered ? numbers[1] : numbers.at(-1)) || 1) - 1;
  key.code = introducer + (isNumbered ? numbers[0] : "") + final;
  key.shift = Boolean(modifiers & 1);
  key.meta = Boolean(modifiers & 10);
  key.ctrl = Boolean(modifiers & 4);
  if (isNumbered) {
    key.name = BY_NUMBER[numbers[0]];
    key.shift ||= final === "$";
    key.ctrl ||= final === "^";
  } else if (introducer === "[[") {
    key.name = "ABCDE".includes(final) ? `f${"ABCDE".indexOf(final) + 1}` : undefined;
  } else if ("abcde".includes(final)) {
    key.name = BY_LETTER[final.toUpperCase()];
    key[introducer === "O" ? "ctrl" : "shift"] = true;
  } else {
    key.name = key.code === "[Z" ? "tab" : BY_LETTER[final];
    key.shift ||= key.code === "[Z";
  }
  key.name ??= "undefined";
}

function describeCharacter(key, character) {
  if (character in BY_CHARACTER) {
    key.name = BY_CHARACTER[character];
  } else if (character <= "\x1a") {
    key.name = String.fromCharCode(character.charCodeAt(0) + 0x60);
    key.ctrl = true;
  } else if (/^[0-9a-z]$/i.test(character)) {
    key.name = character.toLowerCase();
    key.shift = key.name !== character;
  }
}

function emitKey(stream, [sequence, escapes, introducer, parameters, final]) {
  const key = { sequence, name: undefined, ctrl: false, meta: escapes !== undefined, shift: false };
  if (introducer !== undefined) describeSequence(key, introducer, parameters, final);
  else describeCharacter(key, escapes === undefined ? sequence : final || ESCAPE);
  stream.emit("keypress", escapes === undefined ? sequence : undefined, key);
}

/** The input is read only while something listens for "keypress". */
function emitKeypressEvents(stream, owner = {}) {
  if (stream[DECODES_KEYS]) return;
  stream[DECODES_KEYS] = true;
  const decoder = new StringDecoder("utf8");
  let unfinished = "";
  let timer;

  function giveUpWaiting() {
    const escapes = unfinished;
    unfinished = "";
    emitKey(stream, [escapes, escapes, undefined, undefined, ""]);
  }

  function onData(data) {
    if (stream.listenerCount("keypress") === 0) {
      stream.removeListener("data", onData).on("newListener", onNewListener);
      return;
    }
    const text = unfinished + decoder.write(data);
    unfinished = "";
    clearTimeout(timer);
    for (let position = 0; position < text.length; ) {
      KEY.lastIndex = position;
      const match = KEY.exec(text);
      position += match[0].length;
      owner.isCompletionEnabled = position === text.length; // a tab in pasted text is only a tab
      if (match[4] === "") unfinished = match[0];
      else emitKey(stream, match);
    }
    if (unfinished.endsWith(ESCAPE)) timer = setTimeout(giveUpWaiting, owner.escapeCodeTimeout ?? ESCAPE_TIMEOUT);
  }

  function onNewListener(name) {
    if (name === "keypress") stream.removeListener("newListener", onNewListener).on("data", onData);
  }

  if (stream.listenerCount("keypress") > 0) stream.on("data", onData);
  else stream.on("newListener", onNewListener);
}

module.exports = { ESCAPE_TIMEOUT, emitKeypressEvents };
