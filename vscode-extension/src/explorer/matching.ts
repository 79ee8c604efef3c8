/** Maps a range of the source to the lines of its listing. */
import type { Line, Position, Range } from "../protocol";

function compare(one: Position, other: Position): number {
  return one.line - other.line || one.character - other.character;
}

export function contains(outer: Range, inner: Range): boolean {
  return compare(outer.start, inner.start) <= 0 && compare(inner.end, outer.end) <= 0;
}

function isCode(line: Line): boolean {
  return line.kind === "instruction" || (line.kind === "entry" && line.pc === undefined);
}

function numbersOf(lines: Line[], wanted: (line: Line) => boolean | undefined): number[] {
  return lines.flatMap((line, number) => (wanted(line) ? [number] : []));
}

function innermost(lines: Line[], selection: Range): Line | undefined {
  let found: Line | undefined;
  for (const line of lines) {
    if (line.range && contains(line.range, selection) && (!found?.range || contains(found.range, line.range))) {
      found = line;
    }
  }
  return found;
}

/** What was selected, or else the smallest thing around the cursor, or its line, or its function. */
export function linesFor(lines: Line[], selection: Range): number[] {
  const selected = numbersOf(lines, (line) => isCode(line) && line.range && contains(selection, line.range));
  if (selected.length && compare(selection.start, selection.end) !== 0) {
    return selected;
  }
  const around = innermost(lines.filter((line) => isCode(line) || line.kind === "header"), selection);
  const range = around?.range;
  if (range?.start.line !== selection.start.line) {
    const onLine = numbersOf(lines, (line) => isCode(line) && line.sourceLine === selection.start.line);
    return onLine.length ? onLine : numbersOf(lines, (line) => line === around);
  }
  if (around?.kind !== "instruction") {
    return numbersOf(lines, (line) => line === around);
  }
  return numbersOf(
    lines,
    (line) =>
      line.kind === "instruction" && line.function === around.function && line.range && contains(range, line.range),
  );
}
