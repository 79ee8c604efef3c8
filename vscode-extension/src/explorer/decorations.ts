/** The editor decorations that are drawn over a source and its listing. */
import * as vscode from "vscode";
import type { Pause } from "../debug/pauses";
import type { Line, Operand } from "../protocol";
import { editorsOf, toRange } from "../sources";
import type { Counts } from "./counts";
import { linesFor } from "./matching";
import type { View } from "./view";

const BAND_COUNT = 6;
const HEAT_LEVELS = 4;
const MARGIN = 150; // lines drawn beyond those in sight, so that a long listing costs what a short one does
const LONGEST_VALUE = 28;

const colour = (name: string) => new vscode.ThemeColor(name);
const style = (options: vscode.DecorationRenderOptions) => vscode.window.createTextEditorDecorationType(options);
const wholeLine = (background: string, more: vscode.DecorationRenderOptions = {}) =>
  style({ isWholeLine: true, backgroundColor: colour(background), ...more });

const bands = Array.from({ length: BAND_COUNT }, (_, index) => wholeLine(`glassjs.band${index + 1}`));
const linkedLines = wholeLine("glassjs.linkBackground", {
  borderColor: colour("focusBorder"),
  borderStyle: "solid",
  borderWidth: "0 0 0 3px",
});
const linkedSource = style({
  backgroundColor: colour("glassjs.linkBackground"),
  outlineColor: colour("focusBorder"),
  outlineStyle: "solid",
  outlineWidth: "1px",
});
const currentInstruction = wholeLine("editor.stackFrameHighlightBackground", {
  overviewRulerColor: colour("debugIcon.breakpointCurrentStackframeForeground"),
});
const arrow = style({
  before: { contentText: "▶", width: "0", color: colour("debugIcon.breakpointCurrentStackframeForeground") },
});
const operandValues = style({
  after: { color: colour("editor.inlineValuesForeground"), backgroundColor: colour("editor.inlineValuesBackground") },
});
const heat = style({ before: { color: colour("editor.foreground"), fontStyle: "normal" } });
const ALL = [...bands, linkedLines, linkedSource, currentInstruction, arrow, operandValues, heat];

function startOf(line: number): vscode.Range {
  return new vscode.Range(line, 0, line, 0);
}

function nearby({ visibleRanges, document }: vscode.TextEditor): number[] {
  const first = Math.max((visibleRanges[0]?.start.line ?? 0) - MARGIN, 0);
  const end = Math.min((visibleRanges.at(-1)?.end.line ?? 0) + MARGIN, document.lineCount);
  return Array.from({ length: Math.max(end - first, 0) }, (_, offset) => first + offset);
}

export function erase(editor: vscode.TextEditor): void {
  for (const type of ALL) {
    editor.setDecorations(type, []);
  }
}

export function drawBands(view: View): void {
  const { lines } = view.listing;
  const wanted = vscode.workspace.getConfiguration("glassjs").get("colourBands");
  const listed = [...new Set(wanted ? lines.flatMap((line) => line.sourceLine ?? []) : [])].sort((a, b) => a - b);
  const bandOf = new Map(listed.map((line, rank) => [line as number | undefined, rank % BAND_COUNT]));
  const draw = (editor: vscode.TextEditor, sourceLine: (line: number) => number | undefined) => {
    const numbers = nearby(editor);
    bands.forEach((band, index) => {
      editor.setDecorations(band, numbers.filter((line) => bandOf.get(sourceLine(line)) === index).map(startOf));
    });
  };
  view.editors.forEach((editor) => draw(editor, (line) => lines[line]?.sourceLine));
  editorsOf(view.source).forEach((editor) => draw(editor, (line) => line));
}

export function drawLink(view: View, lines: number[], range?: vscode.Range): void {
  view.editors.forEach((editor) => editor.setDecorations(linkedLines, lines.map(startOf)));
  editorsOf(view.source).forEach((editor) => editor.setDecorations(linkedSource, range ? [range] : []));
}

function reveal(editors: vscode.TextEditor[], range: vscode.Range): void {
  editors.forEach((editor) => editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport));
}

export function linkFromSource(view: View, selection: vscode.Range, scroll: boolean): void {
  const lines = linesFor(view.listing.lines, selection);
  drawLink(view, lines);
  if (scroll && lines[0] !== undefined) {
    reveal(view.editors, startOf(lines[0]));
  }
}

export function linkFromListing(view: View, line: number): void {
  const found = view.listing.lines[line]?.range;
  const range = found && toRange(found);
  drawLink(view, range ? [line] : [], range);
  if (range) {
    reveal(editorsOf(view.source), range.with({ end: range.start }));
  }
}

function valueAfter(line: number, operand: Operand, pause: Pause): vscode.DecorationOptions[] {
  const value = operand.writes ? undefined : pause.valueOf(operand);
  if (value === undefined) {
    return [];
  }
  const characters = Array.from(value);
  const shown = characters.length > LONGEST_VALUE ? `${characters.slice(0, LONGEST_VALUE - 1).join("")}…` : value;
  const range = new vscode.Range(line, operand.start, line, operand.end);
  return [{ range, renderOptions: { after: { contentText: unbroken(` = ${shown}`) } } }];
}

/** Decorations are drawn as HTML text, where ordinary spaces collapse. */
function unbroken(text: string): string {
  return text.replace(/\s/g, "\u00a0");
}

export function drawPause(view: View, pause: Pause | undefined, scroll: boolean): void {
  const { lines } = view.listing;
  const here = view.showsWhatRuns && pause?.isIn(view.source) ? pause : undefined;
  const line = lines.findIndex((each) => each.kind === "instruction" && here?.isAt(each.function, each.pc));
  const marks = line < 0 ? [] : [startOf(line)];
  const values = here ? (lines[line]?.operands ?? []).flatMap((operand) => valueAfter(line, operand, here)) : [];
  for (const editor of view.editors) {
    editor.setDecorations(currentInstruction, marks);
    editor.setDecorations(arrow, marks);
    editor.setDecorations(operandValues, values);
  }
  if (scroll && marks[0]) {
    reveal(view.editors, marks[0]);
  }
}

/** Every line gets a cell of the same width, so that the listing's columns stay in line. */
function heatCell(number: number, line: Line | undefined, counts: Counts): vscode.DecorationOptions {
  const count = line?.kind === "instruction" ? counts.at(line.function, line.pc) : undefined;
  const level = Math.ceil((HEAT_LEVELS * Math.log1p(count ?? 0)) / Math.log1p(Math.max(counts.highest, 1)));
  const text = (count?.toLocaleString("en") ?? "").padStart(counts.highest.toLocaleString("en").length + 1);
  const backgroundColor = level ? colour(`glassjs.heat${level}`) : undefined;
  return { range: startOf(number), renderOptions: { before: { contentText: unbroken(`${text} `), backgroundColor } } };
}

export function drawHeat(view: View): void {
  const counts = view.showsWhatRuns ? view.counts : undefined;
  for (const editor of view.editors) {
    const cells = counts ? nearby(editor).map((line) => heatCell(line, view.listing.lines[line], counts)) : [];
    editor.setDecorations(heat, cells);
  }
}
