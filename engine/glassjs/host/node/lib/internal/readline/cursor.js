// The escape sequences that move a terminal's cursor and clear its lines, and the functions that write them.
"use strict";

const { checkFunction, codedError, invalidValue } = require("binding/errors");
const { nextTick } = require("binding/loop");

const CSI = "\x1b[";
const steps = (count, back, forth) =>
  count < 0 ? `${CSI}${-count}${back}` : count > 0 ? `${CSI}${count}${forth}` : "";

const sequences = {
  cursorTo: (x, y) => (typeof y === "number" ? `${CSI}${y + 1};${x + 1}H` : `${CSI}${x + 1}G`),
  moveCursor: (dx, dy) => steps(dx, "D", "C") + steps(dy, "A", "B"),
  clearLine: (direction) => `${CSI}${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`,
  clearScreenDown: () => `${CSI}0J`,
};

function send(stream, sequence, callback) {
  if (callback !== undefined) checkFunction("callback", callback);
  if (stream !== undefined && stream !== null && sequence !== "") return stream.write(sequence, callback);
  if (callback !== undefined) nextTick(callback, null);
  return true;
}

function cursorTo(stream, x, y, callback) {
  if (typeof y === "function") return cursorTo(stream, x, undefined, y);
  if (Number.isNaN(x)) throw invalidValue("x", x);
  if (Number.isNaN(y)) throw invalidValue("y", y);
  if (stream && typeof x !== "number" && typeof y === "number") {
    throw codedError(TypeError, "ERR_INVALID_CURSOR_POS", "Cannot set cursor row without setting its column");
  }
  return send(stream, typeof x === "number" ? sequences.cursorTo(x, y) : "", callback);
}

const moveCursor = (stream, dx, dy, callback) => send(stream, sequences.moveCursor(dx, dy), callback);
const clearLine = (stream, direction, callback) => send(stream, sequences.clearLine(direction), callback);
const clearScreenDown = (stream, callback) => send(stream, sequences.clearScreenDown(), callback);

module.exports = { clearLine, clearScreenDown, cursorTo, moveCursor, sequences };
