/** The files that glassjs works on, and which of them the user means. */
import * as fs from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import type { Range } from "./protocol";

export const LANGUAGES = ["javascript", "javascriptreact", "typescript", "typescriptreact"];
export const SCHEMES = ["file", "untitled"];
export const LISTING_SCHEME = "glassjs-listing";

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

export function listingUri(source: vscode.Uri): vscode.Uri {
  return vscode.Uri.from({ scheme: LISTING_SCHEME, path: `${nameOf(source)}.bytecode`, query: source.toString() });
}

/** The source that a listing is of; any other URI stands for itself. */
export function sourceUri(uri: vscode.Uri): vscode.Uri {
  return uri.scheme === LISTING_SCHEME ? vscode.Uri.parse(uri.query) : uri;
}

/** The source of the active editor or, when a graph or the Disassembly view has the focus, one that is in sight. */
export function currentSource(): vscode.Uri | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const editor = [activeTextEditor, ...visibleTextEditors].find(
    (each) => each && (isSource(each.document) || each.document.uri.scheme === LISTING_SCHEME),
  );
  return editor && sourceUri(editor.document.uri);
}

export function requireSource(): vscode.Uri {
  const source = currentSource();
  if (!source) {
    throw new Error("Open a JavaScript or TypeScript file first.");
  }
  return source;
}

export function sameUri(one: vscode.Uri, other: vscode.Uri): boolean {
  return one.toString() === other.toString();
}

export function editorsOf(uri: vscode.Uri): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter((editor) => sameUri(editor.document.uri, uri));
}

export function columnBeside(source: vscode.Uri): vscode.ViewColumn {
  const columns = vscode.window.tabGroups.all.map((group) => group.viewColumn);
  const own = editorsOf(source)[0]?.viewColumn;
  return columns.find((column) => own !== undefined && column !== own) ?? vscode.ViewColumn.Beside;
}

export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}
