/** While a pane of a source has the optimiser off, it is off for that source's hovers, lenses and graph too. */
import * as vscode from "vscode";
import type { LanguageServer } from "../language-server";
import { activeSource } from "../sources";
import { tabsOf } from "./tabs";

export function isOptimised(source: vscode.Uri | undefined): boolean {
  return !source || tabsOf(source).every(({ panes }) => panes[0].optimised);
}

export function registerOptimiser(server: LanguageServer): vscode.Disposable[] {
  const tell = () => void server.setOptimised(isOptimised(activeSource()));
  tell();
  return [vscode.window.tabGroups.onDidChangeTabs(tell), vscode.window.onDidChangeActiveTextEditor(tell)];
}
