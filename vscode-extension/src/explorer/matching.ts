/** Maps a range of the source to the lines of its listing. */
import type { FunctionInfo, Line, Position, Range } from "../protocol";

function compare(one: Position, other: Position): number {
  return one.line - other.line || one.character - other.character;
}

export function contains(outer: Range, inner: Range): boolean {
  return compare(outer.start, inner.start) <= 0 && compare(inner.end, outer.end) <= 0;
}

/** The index of the innermost function at a position. */
export function functionAround(functions: FunctionInfo[], position: Position): number {
  return innermost(functions, { start: position, end: position })?.index ?? 0;
}

function isCode(line: Line): boolean {
  return line.kind === "instruction" || (line.kind === "entry" && line.pc === undefined);
}

function numbersOf(lines: Line[], wanted: (line: Line) => boolean | undefined): number[] {
  return lines.flatMap((line, number) => (wanted(line) ? [number] : []));
}

export function innermost<Item extends { range?: Range }>(items: Item[], selection: Range): Item | undefined {
  let found: Item | undefined;
  for (const item of items) {
    if (item.range && contains(item.range, selection) && (!found?.range || contains(found.range, item.range))) {
      found = item;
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

/** What stands for a line of another listing. A loop's jump has the range of the whole loop, but stands for no body. */
export function linesLike(lines: Line[], { kind, range, sourceLine }: Line): number[] {
  const all = range ? linesFor(lines, range) : [];
  const onLine = all.filter((number) => lines[number]?.sourceLine === sourceLine);
  return kind === "instruction" && onLine.length ? onLine : all;
}
