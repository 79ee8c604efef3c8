// Where the prompt and the line being edited are on a terminal that wraps them, and how they are drawn.
"use strict";

const { width } = require("binding/readline");
const { clearScreenDown, cursorTo, moveCursor } = require("internal/readline/cursor");

// eslint-disable-next-line no-control-regex
const CONTROL_SEQUENCE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))/g;
const PIECES = /[ -~]+|[^]/gu; // a run of characters that take one column each, or any other character

/** Where the cursor is after the text has been written from the start of a row. */
function positionAfter({ columns, tabSize }, text) {
  let [rows, offset] = [0, 0];
  for (const piece of text.replace(CONTROL_SEQUENCE, "").match(PIECES) ?? []) {
    if (piece === "\n") {
      rows += Math.ceil(offset / columns) || 1;
      offset = 0;
    } else if (piece === "\t") {
      offset += tabSize - (offset % tabSize);
    } else if (piece[0] <= "~") {
      offset += piece[0] < " " ? 0 : piece.length;
    } else {
      const cells = width(piece);
      offset += cells === 2 && (offset + 1) % columns === 0 ? 3 : cells; // a wide character is not split over two rows
    }
  }
  return { cols: offset % columns, rows: rows + Math.floor(offset / columns) };
}

function redraw(owner) {
  const { output } = owner;
  const text = owner._prompt + owner.line;
  const [end, cursor] = [positionAfter(owner, text), owner.getCursorPos()];
  moveCursor(output, 0, -(owner.prevRows ?? 0));
  cursorTo(output, 0);
  clearScreenDown(output);
  owner._writeToOutput(text);
  if (end.cols === 0) owner._writeToOutput(" "); // a terminal wraps only when it has something for the next row
  cursorTo(output, cursor.cols);
  moveCursor(output, 0, cursor.rows - end.rows);
  owner.prevRows = cursor.rows;
}

/** The completions in columns. An empty string starts a new group. */
function tabulate(completions, columns) {
  const cell = completions.reduce((widest, each) => Math.max(widest, width(each)), 0) + 2;
  const perRow = (columns !== Infinity && Math.floor(columns / cell)) || 1;
  let [text, count, padding] = ["\r\n", 0, 0];
  for (const completion of completions) {
    const breaks = completion === "" || count === perRow;
    text += (breaks ? "\r\n" : " ".repeat(padding)) + (completion || "\r\n");
    count = (breaks ? 0 : count) + (completion === "" ? 0 : 1);
    padding = completion === "" ? 0 : cell - width(completion);
  }
  return count === 0 ? text : `${text}\r\n\r\n`;
}

module.exports = { positionAfter, redraw, tabulate };
