/** Help with reading a listing: its switches, hovers, following an operand, folding and the outline. */
import { readFileSync } from "node:fs";
import * as vscode from "vscode";
import type { Operand } from "../protocol";
import { LISTING_SCHEME, nameOf, SOURCE_SELECTOR } from "../sources";
import type { Explorer } from "./explorer";
import type { Pane } from "./pane";
import { dependsOnOptimiser, labelOf } from "./stages";

interface Opcode {
  name: string;
  operands: string[];
  meaning: string;
}

function switches({ uri, source, options: { stage, optimised, oneFunction, compared, ...options } }: Pane) {
  const name = source ? nameOf(source) : "no file";
  const titles = {
    switchStage: `Stage: ${labelOf(stage)}`,
    ...(dependsOnOptimiser(stage) && { toggleOptimiser: `Optimiser: ${optimised ? "on" : "off"}` }),
    toggleOneFunction: oneFunction ? "One function" : "All functions",
    toggleFollowing: options.source ? `Stays on ${name}` : `Follows, now ${name}`,
  };
  return Object.entries(compared ? {} : titles)
    .map(([command, title]) => ({ title, command: `glassjs.${command}`, arguments: [uri] }))
    .map((command) => new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command));
}

function explanation(pane: Pane, line: vscode.TextLine, opcodes: Opcode[]): vscode.Hover | undefined {
  const meaning = pane.listing.lines[line.lineNumber]?.meaning;
  if (!meaning) {
    return undefined;
  }
  const mnemonic = /\b[a-z]\w*/.exec(line.text)?.[0];
  const opcode = pane.options.stage === "v8" ? undefined : opcodes.find(({ name }) => name === mnemonic);
  // The meaning quotes the source. As the inside of a line of an indented block it cannot become markup.
  const here = new vscode.MarkdownString(`    ${meaning.replace(/[\r\n]/g, " ")}`);
  const inGeneral = new vscode.MarkdownString();
  if (opcode) {
    inGeneral.appendMarkdown(`\`${[opcode.name, opcode.operands.join(", ")].join(" ").trim()}\`: `);
    inGeneral.appendText(opcode.meaning);
  }
  return new vscode.Hover([here, inGeneral]);
}

function operandAt(pane: Pane, { line, character }: vscode.Position): Operand | undefined {
  return pane.listing.lines[line]?.operands?.find(({ start, end }) => start <= character && character <= end);
}

function target(pane: Pane, position: vscode.Position): vscode.Location | undefined {
  const line = operandAt(pane, position)?.target;
  return line === undefined ? undefined : new vscode.Location(pane.uri, new vscode.Position(line, 0));
}

/** The other uses of a register, a slot or a label in its function. */
function uses(pane: Pane, position: vscode.Position): vscode.DocumentHighlight[] {
  const { lines } = pane.listing;
  const wanted = operandAt(pane, position);
  const { Read, Write } = vscode.DocumentHighlightKind;
  return lines.flatMap((line, number) =>
    (line.function === lines[position.line]?.function ? (line.operands ?? []) : [])
      .filter(({ kind, index }) => kind === wanted?.kind && index === wanted.index)
      .map(({ start, end, writes }) => {
        return new vscode.DocumentHighlight(new vscode.Range(number, start, number, end), writes ? Write : Read);
      }),
  );
}

function outline({ listing }: Pane): vscode.DocumentSymbol[] {
  const headed = listing.functions.flatMap(({ name, line }) => (line === undefined ? [] : [{ name, line }]));
  return headed.map(({ name, line }, index) => {
    const last = Math.max((headed[index + 1]?.line ?? listing.lines.length) - 1, line);
    const [whole, header] = [new vscode.Range(line, 0, last, 0), new vscode.Range(line, 0, line, 0)];
    return new vscode.DocumentSymbol(name.trim() || "<anonymous>", "", vscode.SymbolKind.Function, whole, header);
  });
}

export function registerReading(explorer: Explorer, opcodeTable: string): vscode.Disposable[] {
  const opcodes = JSON.parse(readFileSync(opcodeTable, "utf8")) as Opcode[];
  const listings = { scheme: LISTING_SCHEME };
  const pane = (document: vscode.TextDocument) => explorer.paneAt(document.uri);
  return [
    vscode.languages.registerCodeLensProvider(listings, {
      onDidChangeCodeLenses: (listener: () => void) => explorer.onDidAnswer(() => listener()),
      provideCodeLenses: (document) => switches(pane(document)),
    }),
    vscode.languages.registerHoverProvider(listings, {
      provideHover: (document, position) => explanation(pane(document), document.lineAt(position), opcodes),
    }),
    // A request for a hover is all that VS Code tells an extension about the pointer.
    vscode.languages.registerHoverProvider([listings, ...SOURCE_SELECTOR], {
      provideHover(document, position) {
        explorer.pointAt(document.uri, position);
        return undefined;
      },
    }),
    vscode.languages.registerFoldingRangeProvider(listings, {
      provideFoldingRanges: (document) =>
        pane(document).listing.folds.map(({ start, end }) => new vscode.FoldingRange(start, end)),
    }),
    vscode.languages.registerDefinitionProvider(listings, {
      provideDefinition: (document, position) => target(pane(document), position),
    }),
    vscode.languages.registerDocumentHighlightProvider(listings, {
      provideDocumentHighlights: (document, position) => uses(pane(document), position),
    }),
    vscode.languages.registerDocumentSymbolProvider(listings, {
      provideDocumentSymbols: (document) => outline(pane(document)),
    }),
  ];
}
