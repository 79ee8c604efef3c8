/** The editor decorations that are drawn over a source and its listing. */
import * as vscode from "vscode";
import type { Pause } from "../debug/pauses";
import type { JitNote, Line, Operand } from "../protocol";
import { editorsOf, toRange } from "../sources";
import type { Counts } from "./counts";
import type { Pane } from "./pane";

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
const changes = {
  added: wholeLine("diffEditor.insertedTextBackground"),
  removed: wholeLine("diffEditor.removedTextBackground"),
};
const remark = (foreground: string, more: vscode.DecorationRenderOptions = {}) =>
  style({ after: { color: colour(foreground), fontStyle: "italic", margin: "0 0 0 2ch" }, ...more });
const remarks = {
  deoptimisation: remark("editorWarning.foreground", { overviewRulerColor: colour("editorWarning.foreground") }),
  hot: remark("editorInfo.foreground"),
  types: remark("editorCodeLens.foreground"),
};
const notedSource = style({});

function startOf(line: number): vscode.Range {
  return new vscode.Range(line, 0, line, 0);
}

/** Folding splits what is in sight into several ranges, with any number of lines between them. */
function nearby({ visibleRanges, document }: vscode.TextEditor): number[] {
  const numbers = new Set<number>();
  for (const { start, end } of visibleRanges.length ? visibleRanges : [startOf(0)]) {
    for (let line = Math.max(start.line - MARGIN, 0); line < Math.min(end.line + MARGIN, document.lineCount); line++) {
      numbers.add(line);
    }
  }
  return [...numbers];
}

/** The colour depends on the source line alone, so that all panes agree. */
function drawBands(editor: vscode.TextEditor, sourceLine: (line: number) => number | undefined): void {
  const numbers = vscode.workspace.getConfiguration("glassjs").get("colourBands") ? nearby(editor) : [];
  bands.forEach((band, index) => {
    editor.setDecorations(band, numbers.filter((line) => (sourceLine(line) ?? -1) % BAND_COUNT === index).map(startOf));
  });
}

/** `panes` are those of this source that are in sight. */
export function drawSource(editor: vscode.TextEditor, panes: Pane[]): void {
  const banded = panes.filter(({ options }) => !options.compared);
  drawBands(editor, (line) => (banded.some(({ sourceLines }) => sourceLines.has(line)) ? line : undefined));
  if (!panes.length) {
    editor.setDecorations(linkedSource, []);
  }
}

export function drawListing(editor: vscode.TextEditor, pane: Pane, counts: Counts | undefined, notes: JitNote[]): void {
  const [{ lines }, numbers] = [pane.listing, nearby(editor)];
  // The red and green of a diff would be lost among bands.
  drawBands(editor, (line) => (pane.options.compared || lines[line]?.change ? undefined : lines[line]?.sourceLine));
  for (const [change, type] of Object.entries(changes)) {
    editor.setDecorations(type, numbers.filter((line) => lines[line]?.change === change).map(startOf));
  }
  editor.setDecorations(heat, counts && pane.showsWhatRuns ? numbers.map((n) => heatCell(n, lines[n], counts)) : []);
  const noted = new Map<string, number>();
  for (const number of pane.showsWhatRuns && notes.length ? numbers : []) {
    const { kind, function: index, pc } = lines[number] ?? {};
    if (kind === "header" || kind === "instruction") {
      noted.set([index, pc].join(), number);
    }
  }
  drawRemarks(editor, notes, (note) => noted.get([note.function, note.pc].join()));
}

function wordsOf({ kind, message, times }: JitNote): string {
  return kind === "deoptimisation" ? `deoptimised${times > 1 ? ` ${times} times` : ""}: ${message}` : message;
}

/** Writes each note after the line that `lineOf` gives it, if any. */
function drawRemarks(editor: vscode.TextEditor, notes: JitNote[], lineOf: (note: JitNote) => number | undefined): void {
  for (const [kind, type] of Object.entries(remarks)) {
    const byLine = new Map<number, Set<string>>();
    for (const note of notes) {
      const line = note.kind === kind ? lineOf(note) : undefined;
      if (line !== undefined) {
        byLine.set(line, (byLine.get(line) ?? new Set<string>()).add(wordsOf(note)));
      }
    }
    const drawn = [...byLine].map(([line, words]) => {
      const { end } = editor.document.lineAt(line).range;
      const contentText = unbroken([...words].join("; "));
      return { range: new vscode.Range(end, end), renderOptions: { after: { contentText } } };
    });
    editor.setDecorations(type, drawn);
  }
}

/** In a source, what got hot and each deoptimisation are written on their lines. Hovers have the types too. */
export function drawDecisions(editor: vscode.TextEditor, notes: JitNote[]): void {
  drawRemarks(editor, notes, ({ kind, range }) => (kind === "types" ? undefined : range.start.line));
  const hovers = notes.map((note) => {
    const text = editor.document.getText(toRange(note.range)).replace(/\s+/g, " ");
    const words = note.kind === "types" ? `Types seen at ${clipped(text)}: ${note.message}` : `JIT: ${wordsOf(note)}`;
    return { range: toRange(note.range), hoverMessage: new vscode.MarkdownString().appendText(words) };
  });
  editor.setDecorations(notedSource, hovers.filter(({ range }) => range.isSingleLine));
}

function reveal(editors: vscode.TextEditor[], range: vscode.Range): void {
  editors.forEach((editor) => editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport));
}

export function linkPane(pane: Pane, lines: number[], scroll: boolean): void {
  pane.editors.forEach((editor) => editor.setDecorations(linkedLines, lines.map(startOf)));
  if (scroll && lines[0] !== undefined) {
    reveal(pane.editors, startOf(lines[0]));
  }
}

export function linkSource(source: vscode.Uri, range?: vscode.Range): void {
  editorsOf(source).forEach((editor) => editor.setDecorations(linkedSource, range ? [range] : []));
  if (range) {
    reveal(editorsOf(source), range.with({ end: range.start }));
  }
}

function clipped(text: string): string {
  const characters = Array.from(text);
  return characters.length > LONGEST_VALUE ? `${characters.slice(0, LONGEST_VALUE - 1).join("")}…` : text;
}

function valueAfter(line: number, operand: Operand, pause: Pause): vscode.DecorationOptions[] {
  const value = operand.writes ? undefined : pause.valueOf(operand);
  if (value === undefined) {
    return [];
  }
  const range = new vscode.Range(line, operand.start, line, operand.end);
  return [{ range, renderOptions: { after: { contentText: unbroken(` = ${clipped(value)}`) } } }];
}

/** Decorations are drawn as HTML text, where ordinary spaces collapse. */
function unbroken(text: string): string {
  return text.replace(/\s/g, "\u00a0");
}

/** `pause` is one in the pane's source. */
export function drawPause(pane: Pane, pause: Pause | undefined, scroll: boolean): void {
  const { lines } = pane.listing;
  const here = pane.showsWhatRuns ? pause : undefined;
  const line = lines.findIndex((each) => each.kind === "instruction" && here?.isAt(each.function, each.pc));
  const marks = line < 0 ? [] : [startOf(line)];
  const values = here ? (lines[line]?.operands ?? []).flatMap((operand) => valueAfter(line, operand, here)) : [];
  for (const editor of pane.editors) {
    editor.setDecorations(currentInstruction, marks);
    editor.setDecorations(arrow, marks);
    editor.setDecorations(operandValues, values);
  }
  if (scroll && marks[0]) {
    reveal(pane.editors, marks[0]);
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
