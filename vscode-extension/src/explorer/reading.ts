/** Help with reading a listing: the stage switch, hovers, following an operand, and the outline. */
import { readFileSync } from "node:fs";
import * as vscode from "vscode";
import type { Operand } from "../protocol";
import { LISTING_SCHEME } from "../sources";
import type { Explorer } from "./explorer";
import { STAGES } from "./stages";
import type { View } from "./view";

interface Opcode {
  name: string;
  operands: string[];
  meaning: string;
}

function stageSwitch(view: View): vscode.CodeLens[] {
  const stages = STAGES.map(({ id, label, description }) => ({
    title: id === view.stage ? `● ${label}` : label,
    tooltip: description,
    command: "glassjs.switchStage",
    arguments: [view.uri, id],
  }));
  const optimiser = {
    title: `Optimiser: ${view.optimised ? "on" : "off"}`,
    command: "glassjs.toggleOptimiser",
    arguments: [view.uri],
  };
  return [...stages, optimiser].map((command) => new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command));
}

function explanation(view: View, line: vscode.TextLine, opcodes: Opcode[]): vscode.Hover | undefined {
  const meaning = view.listing.lines[line.lineNumber]?.meaning;
  if (!meaning) {
    return undefined;
  }
  const mnemonic = /\b[a-z]\w*/.exec(line.text)?.[0];
  const opcode = opcodes.find(({ name }) => name === mnemonic);
  // The meaning quotes the source. As the inside of a line of an indented block it cannot become markup.
  const here = new vscode.MarkdownString(`    ${meaning.replace(/[\r\n]/g, " ")}`);
  const inGeneral = new vscode.MarkdownString();
  if (opcode) {
    inGeneral.appendMarkdown(`\`${[opcode.name, opcode.operands.join(", ")].join(" ").trim()}\`: `);
    inGeneral.appendText(opcode.meaning);
  }
  return new vscode.Hover([here, inGeneral]);
}

function operandAt(view: View, { line, character }: vscode.Position): Operand | undefined {
  return view.listing.lines[line]?.operands?.find(({ start, end }) => start <= character && character <= end);
}

function target(view: View, position: vscode.Position): vscode.Location | undefined {
  const line = operandAt(view, position)?.target;
  return line === undefined ? undefined : new vscode.Location(view.uri, new vscode.Position(line, 0));
}

/** The other uses of a register, a slot or a label in its function. */
function uses(view: View, position: vscode.Position): vscode.DocumentHighlight[] {
  const { lines } = view.listing;
  const wanted = operandAt(view, position);
  const { Read, Write } = vscode.DocumentHighlightKind;
  return lines.flatMap((line, number) =>
    (line.function === lines[position.line]?.function ? (line.operands ?? []) : [])
      .filter(({ kind, index }) => kind === wanted?.kind && index === wanted.index)
      .map(({ start, end, writes }) => {
        return new vscode.DocumentHighlight(new vscode.Range(number, start, number, end), writes ? Write : Read);
      }),
  );
}

function outline({ listing }: View): vscode.DocumentSymbol[] {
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
  const view = (document: vscode.TextDocument) => explorer.viewOf(document.uri);
  return [
    vscode.languages.registerCodeLensProvider(listings, {
      onDidChangeCodeLenses: (listener: () => void) => explorer.onDidChange(() => listener()),
      provideCodeLenses: (document) => stageSwitch(view(document)),
    }),
    vscode.languages.registerHoverProvider(listings, {
      provideHover: (document, position) => explanation(view(document), document.lineAt(position), opcodes),
    }),
    vscode.languages.registerDefinitionProvider(listings, {
      provideDefinition: (document, position) => target(view(document), position),
    }),
    vscode.languages.registerDocumentHighlightProvider(listings, {
      provideDocumentHighlights: (document, position) => uses(view(document), position),
    }),
    vscode.languages.registerDocumentSymbolProvider(listings, {
      provideDocumentSymbols: (document) => outline(view(document)),
    }),
  ];
}
