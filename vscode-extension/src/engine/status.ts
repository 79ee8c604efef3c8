/** Says in the status bar why a source has no hovers, and offers to install glassjs when the first one is opened. */
import * as vscode from "vscode";
import type { LanguageServer } from "../language-server";
import { isSource } from "../sources";

export function registerStatus(server: LanguageServer, offer: () => void): { dispose(): unknown }[] {
  const item = vscode.window.createStatusBarItem("server", vscode.StatusBarAlignment.Right);
  item.name = "glassjs";
  item.command = "glassjs.restart";
  item.backgroundColor = new vscode.ThemeColor("statusBarItem.warningBackground");

  function update(): void {
    const isMissing = server.state === "missing";
    const isWanted = vscode.window.visibleTextEditors.some(({ document }) => isSource(document));
    if (!isWanted || !(isMissing || server.state === "failed")) {
      item.hide();
      return;
    }
    item.text = `$(warning) glassjs is not ${isMissing ? "installed" : "running"}`;
    item.tooltip = `So there are no hovers, lenses or listings. Click to ${isMissing ? "install" : "start"} it.`;
    item.show();
    if (isMissing) {
      offer();
    }
  }

  return [item, server.onDidChangeState(update), vscode.window.onDidChangeVisibleTextEditors(update)];
}
