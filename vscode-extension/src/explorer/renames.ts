/** Keeps panes with their source when it is renamed, moved or saved as another file, and closes them when it goes. */
import * as vscode from "vscode";
import { log, messageOf } from "../log";
import { activeSource, hasTab, isSource, sameUri } from "../sources";
import type { PaneOptions } from "./options";
import { closeTabs, paneTabs, replaceTab } from "./tabs";

/** Whether a pane stays on this file, or on one in this folder. */
function isUnder({ source }: PaneOptions, uri: vscode.Uri): boolean {
  return source !== undefined && `${source}/`.startsWith(`${uri.toString()}/`);
}

function tabsUnder(uri: vscode.Uri) {
  return paneTabs().filter(({ panes }) => panes.some((options) => isUnder(options, uri)));
}

async function move(from: vscode.Uri, to: vscode.Uri): Promise<void> {
  const moved = (options: PaneOptions) => {
    const rest = options.source?.slice(from.toString().length) ?? "";
    return isUnder(options, from) ? { ...options, source: to.toString() + rest } : options;
  };
  for (const tab of tabsUnder(from)) {
    await replaceTab(tab, moved);
  }
}

/** Save As has no event. It saves another document than the active one, and then puts that in the active one's tab. */
function savedAs(saved: vscode.TextDocument): { from: vscode.Uri; to: vscode.Uri } | undefined {
  const from = activeSource();
  const original = vscode.workspace.textDocuments.find(({ uri }) => from && sameUri(uri, from));
  const isCopy = original && original !== saved && (!hasTab(saved.uri) || original.getText() === saved.getText());
  return isCopy && isSource(saved) ? { from: original.uri, to: saved.uri } : undefined;
}

export function registerRenames(): vscode.Disposable[] {
  let saving: ReturnType<typeof savedAs>;
  let queue = Promise.resolve();
  const inTurn = (work: () => Promise<void>) => {
    queue = queue.then(work).catch((error: unknown) => log.warn(messageOf(error)));
  };

  function tabClosed(uri: vscode.Uri): void {
    const copy = saving;
    if (copy && sameUri(copy.from, uri) && hasTab(copy.to)) {
      saving = undefined;
      inTurn(() => move(copy.from, copy.to));
    } else if (uri.scheme === "untitled") {
      inTurn(() => closeTabs(hasTab(uri) ? [] : tabsUnder(uri)));
    }
  }

  return [
    vscode.workspace.onDidRenameFiles(({ files }) => {
      files.forEach(({ oldUri, newUri }) => inTurn(() => move(oldUri, newUri)));
    }),
    vscode.workspace.onDidDeleteFiles(({ files }) => inTurn(() => closeTabs(files.flatMap(tabsUnder)))),
    vscode.workspace.onDidSaveTextDocument((document) => (saving = savedAs(document))),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      closed.forEach(({ input }) => input instanceof vscode.TabInputText && tabClosed(input.uri));
    }),
  ];
}
