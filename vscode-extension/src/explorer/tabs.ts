/** Opens, finds and replaces the tabs of panes. */
import * as vscode from "vscode";
import { allTabs, sameUri, sourceUri } from "../sources";
import { isPane, optionsOf, type PaneOptions, paneUri, stageTitle, subjectTitle, titleOf } from "./options";

/** A tab with one pane, or a diff editor with two. */
export interface PaneTab {
  tab: vscode.Tab;
  panes: [PaneOptions] | [PaneOptions, PaneOptions];
}

export function paneTabs(): PaneTab[] {
  return allTabs().flatMap((tab): PaneTab[] => {
    const { input } = tab;
    if (input instanceof vscode.TabInputTextDiff && isPane(input.original) && isPane(input.modified)) {
      return [{ tab, panes: [optionsOf(input.original), optionsOf(input.modified)] }];
    }
    return input instanceof vscode.TabInputText && isPane(input.uri) ? [{ tab, panes: [optionsOf(input.uri)] }] : [];
  });
}

/** The tabs that hold a single pane of a source: first the one with the focus, then those in sight. */
export function tabsOf(source: vscode.Uri): PaneTab[] {
  const rank = ({ tab }: PaneTab) => (tab.isActive ? 1 + Number(tab.group.isActive) : 0);
  return paneTabs()
    .filter(({ panes }) => panes.length === 1 && sourceUri(paneUri(panes[0]))?.toString() === source.toString())
    .sort((one, other) => rank(other) - rank(one));
}

function diffTitle(left: PaneOptions, right: PaneOptions): string {
  if (left.passName) {
    return `${subjectTitle(left)} · Pass ${left.passName}`;
  }
  return `${titleOf(left)} ↔ ${subjectTitle(left) === subjectTitle(right) ? stageTitle(right) : titleOf(right)}`;
}

interface Opening {
  /** The tab does not come into sight. */
  background?: boolean;
  /** Without one, a diff editor goes to its first change. */
  line?: number;
}

/** The focus stays where it is. */
export async function openTab(panes: PaneTab["panes"], viewColumn: vscode.ViewColumn, opening: Opening = {}) {
  const { background, line } = opening;
  const selection = line === undefined ? undefined : new vscode.Range(line, 0, line, 0);
  const [left, right] = panes;
  const how = { viewColumn, preserveFocus: true, preview: false, background, selection };
  if (right) {
    const sides = panes.map((options) => paneUri({ ...options, compared: true }));
    await vscode.commands.executeCommand("vscode.diff", ...sides, diffTitle(left, right), how);
  } else if (background) {
    await vscode.commands.executeCommand("vscode.open", paneUri(left), how);
  } else {
    await vscode.window.showTextDocument(paneUri(left), how); // unlike the command, it leaves the active group as it is
  }
}

/** A tab's name is its URI, so a pane with other options is a new tab in the place of the old one. */
export async function replaceTab(old: PaneTab, change: (options: PaneOptions) => PaneOptions): Promise<void> {
  const panes = old.panes.map(change) as PaneTab["panes"];
  const uris = (each: PaneOptions[]) => each.map(paneUri).join(" ");
  const { viewColumn } = old.tab.group;
  const isUnchanged = old.panes.every((options) => sameUri(paneUri(options), paneUri(change(options))));
  await openTab(panes, viewColumn, { background: !old.tab.isActive });
  // Opening may have made VS Code describe its tabs anew, and it refuses to close one by an old description.
  const outdated = paneTabs().filter(
    (each) => each.tab.group.viewColumn === viewColumn && !isUnchanged && uris(each.panes) === uris(old.panes),
  );
  await closeTabs(outdated);
}

export async function closeTabs(tabs: PaneTab[]): Promise<void> {
  const closing = tabs.map(({ tab }) => tab);
  await vscode.window.tabGroups.close(closing, true);
}
