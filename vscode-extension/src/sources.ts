/** The files that glassjs works on, and which of them the user means. */
import * as fs from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import type { Range } from "./protocol";

const LANGUAGES = ["javascript", "javascriptreact", "typescript", "typescriptreact"];
export const SCHEMES = ["file", "untitled"];
export const LISTING_SCHEME = "glassjs-listing";
export const SOURCE_SELECTOR = LANGUAGES.flatMap((language) => SCHEMES.map((scheme) => ({ language, scheme })));
export const NO_SOURCE = "Open a JavaScript or TypeScript file first.";

const SOURCE_NAME = /\.[cm]?[jt]sx?$/; // for a tab that VS Code has restored and not yet loaded
let lastActive: vscode.Uri | undefined;

export function isSource(document: vscode.TextDocument): boolean {
  return LANGUAGES.includes(document.languageId) && SCHEMES.includes(document.uri.scheme);
}

export function nameOf(uri: vscode.Uri): string {
  return path.posix.basename(uri.path);
}

export function pathOf(source: vscode.Uri): string {
  if (source.scheme !== "file") {
    throw new Error("Save the file first, then run it.");
  }
  return source.fsPath;
}

export function folderFor(source: vscode.Uri): string {
  return vscode.workspace.getWorkspaceFolder(source)?.uri.fsPath ?? path.dirname(source.fsPath);
}

/** The engine names a file by its real path, and an editor by the one it was opened with. */
export function realPath(file: string): string {
  return fs.existsSync(file) ? fs.realpathSync.native(file) : file;
}

export function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

function urisInTabs(): vscode.Uri[] {
  return allTabs().flatMap(({ input }) => (input instanceof vscode.TabInputText ? [input.uri] : []));
}

export function hasTab(uri: vscode.Uri): boolean {
  return urisInTabs().some((each) => sameUri(each, uri));
}

function loadedDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => sameUri(document.uri, uri));
}

/** Asking VS Code to open an untitled document would keep it alive after Save As, or make a new one. */
export async function documentOf(source: vscode.Uri): Promise<vscode.TextDocument> {
  const loaded = loadedDocument(source);
  if (!loaded && !(source.scheme === "file" && fs.existsSync(source.fsPath))) {
    throw new Error(`${nameOf(source)} is ${source.scheme === "file" ? "no longer there" : "not open"}.`);
  }
  return loaded ?? vscode.workspace.openTextDocument(source);
}

/** The source with the focus, else one in sight, else one behind another tab; of several, the last to be active. */
export function activeSource(): vscode.Uri | undefined {
  const { activeTextEditor: active, visibleTextEditors } = vscode.window;
  if (active && isSource(active.document)) {
    return (lastActive = active.document.uri);
  }
  const inSight = visibleTextEditors.flatMap(({ document }) => (isSource(document) ? [document.uri] : []));
  const inTabs = urisInTabs().filter((uri) => {
    const document = loadedDocument(uri);
    return document ? isSource(document) : uri.scheme === "file" && SOURCE_NAME.test(uri.path);
  });
  const candidates = inSight.length ? inSight : inTabs;
  return candidates.find((uri) => lastActive && sameUri(uri, lastActive)) ?? candidates[0];
}

/** The source that a pane stays on, or else the active one. Any other URI stands for itself. */
export function sourceUri(uri: vscode.Uri): vscode.Uri | undefined {
  if (uri.scheme !== LISTING_SCHEME) {
    return uri;
  }
  const { source } = JSON.parse(uri.query) as { source?: string };
  return source ? vscode.Uri.parse(source) : activeSource();
}

/** The source of the pane that has the focus, or else the active one. */
export function currentSource(): vscode.Uri | undefined {
  const active = vscode.window.activeTextEditor?.document.uri;
  return active?.scheme === LISTING_SCHEME ? sourceUri(active) : activeSource();
}

export function requireSource(): vscode.Uri {
  const source = currentSource();
  if (!source) {
    throw new Error(NO_SOURCE);
  }
  return source;
}

export function sameUri(one: vscode.Uri, other: vscode.Uri): boolean {
  return one.toString() === other.toString();
}

export function editorsOf(uri: vscode.Uri): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter((editor) => sameUri(editor.document.uri, uri));
}

/** The columns where a tab may open. The API describes no input for the walkthrough, which is to stay in sight. */
function freeColumns(): vscode.ViewColumn[] {
  const groups = vscode.window.tabGroups.all.filter(({ activeTab }) => !activeTab || activeTab.input);
  return groups.map((group) => group.viewColumn).sort((one, other) => one - other);
}

export function newColumn(): vscode.ViewColumn {
  // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- columns are numbered from one
  return vscode.window.tabGroups.all.length + 1;
}

export function columnBeside(source: vscode.Uri): vscode.ViewColumn {
  const own = editorsOf(source)[0]?.viewColumn ?? vscode.ViewColumn.One;
  const others = freeColumns().filter((column) => column !== own);
  return others.find((column) => column > own) ?? others.at(-1) ?? newColumn();
}

/** Gives the source the focus if it was out of sight. */
export async function bringIntoSight(source: vscode.Uri): Promise<void> {
  if (!editorsOf(source).length) {
    await vscode.window.showTextDocument(source, { viewColumn: freeColumns()[0] ?? newColumn(), preview: false });
  }
}

export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}
