/** What a pane shows. It is all in the pane's URI, which names the tab and which VS Code restores after a reload. */
import * as path from "node:path";
import * as vscode from "vscode";
import { LISTING_SCHEME, nameOf } from "../sources";
import { dependsOnOptimiser, labelOf, type Stage } from "./stages";

// package.json gives everything under this folder the language of listings.
const FOLDER = "/glassjs explorer";

export interface PaneOptions {
  /** The URI of the source. A pane without one follows the active file. */
  source?: string;
  stage: Stage;
  optimised: boolean;
  /** Only the function at the cursor is shown. */
  oneFunction?: boolean;
  /** The pane is one side of a diff editor. */
  compared?: boolean;
  passName?: string;
  side?: "before" | "after";
}

export function stageTitle({ stage, optimised, passName, side }: PaneOptions): string {
  if (passName && side) {
    return `IR ${side} ${passName}`;
  }
  return labelOf(stage) + (dependsOnOptimiser(stage) ? `, optimiser ${optimised ? "on" : "off"}` : "");
}

export function subjectTitle({ source, oneFunction }: PaneOptions): string {
  return (source ? nameOf(vscode.Uri.parse(source)) : "Active file") + (oneFunction ? ", one function" : "");
}

export function titleOf(options: PaneOptions): string {
  return `${subjectTitle(options)} · ${stageTitle(options)}`;
}

/** Options that mean the same give the same URI. Its folders tell apart the tabs of two sources of one name. */
export function paneUri({ source, stage, oneFunction, compared, passName, side, ...rest }: PaneOptions): vscode.Uri {
  const optimised = rest.optimised || !dependsOnOptimiser(stage);
  const options = { source, stage, optimised, oneFunction, compared, passName, side };
  const query = JSON.stringify(options, (key, value: unknown) => (value || key === "optimised" ? value : undefined));
  const folder = source ? path.posix.dirname(vscode.workspace.asRelativePath(vscode.Uri.parse(source))) : "";
  return vscode.Uri.from({ scheme: LISTING_SCHEME, path: path.posix.join(FOLDER, folder, titleOf(options)), query });
}

export function isPane(uri: vscode.Uri): boolean {
  return uri.scheme === LISTING_SCHEME && uri.query.startsWith("{");
}

export function optionsOf(pane: vscode.Uri): PaneOptions {
  return JSON.parse(pane.query) as PaneOptions;
}

/** Whether the pcs in such a listing are those that a run has. */
export function hasRunningPcs({ stage, optimised }: PaneOptions): boolean {
  return optimised && (stage === "bytecode" || stage === "raw");
}
