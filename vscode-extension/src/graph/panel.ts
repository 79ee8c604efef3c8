/** The control-flow graph of the function at the cursor, in a web view. */
import * as vscode from "vscode";
import type { Pauses } from "../debug/pauses";
import type { Explorer } from "../explorer/explorer";
import { isOptimised } from "../explorer/optimiser";
import type { LanguageServer } from "../language-server";
import { messageOf } from "../log";
import type { ControlFlow, Range } from "../protocol";
import {
  bringIntoSight,
  columnBeside,
  currentSource,
  editorsOf,
  nameOf,
  NO_SOURCE,
  sameUri,
  toRange,
} from "../sources";
import { completeStep } from "../walkthrough";
import type { FromView, ToView } from "./messages";

const PAUSE_MS = 150;
const VIEW_TYPE = "glassjs.graph";

/** The page holds nothing of the source: that arrives in messages, and is only ever set as text. */
function page(webview: vscode.Webview, root: vscode.Uri): string {
  const address = (file: string) => webview.asWebviewUri(vscode.Uri.joinPath(root, file)).toString();
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy}">
  <link rel="stylesheet" href="${address("graph.css")}">
</head>
<body>
  <header>
    <h1></h1>
    <button id="smaller" aria-label="Zoom out">−</button>
    <button id="larger" aria-label="Zoom in">+</button>
    <button id="fit">Fit</button>
  </header>
  <main></main>
  <script src="${address("graph.js")}"></script>
</body>
</html>`;
}

export class GraphPanel {
  private panel?: vscode.WebviewPanel;
  private drawn?: { source: vscode.Uri; function: number };
  private timer?: NodeJS.Timeout;
  private requests = 0;
  readonly subscriptions: vscode.Disposable[];

  constructor(
    private readonly root: vscode.Uri,
    private readonly server: LanguageServer,
    private readonly explorer: Explorer,
    private readonly pauses: Pauses,
  ) {
    const { window, workspace } = vscode;
    this.subscriptions = [
      window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel) => {
          this.adopt(panel);
          return Promise.resolve();
        },
      }),
      workspace.onDidChangeTextDocument(({ document }) => this.follow(document.uri)),
      window.onDidChangeActiveTextEditor(() => this.follow()),
      window.tabGroups.onDidChangeTabs(() => this.follow()),
      explorer.onDidMove((source) => this.follow(source)),
      pauses.onDidChange(() => this.follow()),
      server.onDidStart(() => this.follow()),
    ];
  }

  async show(source: vscode.Uri): Promise<void> {
    await this.server.ensureRunning();
    await bringIntoSight(source);
    if (this.panel) {
      this.panel.reveal(undefined, true);
    } else {
      const where = { viewColumn: columnBeside(source), preserveFocus: true };
      this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Control Flow", where, this.permissions));
    }
    await this.refresh();
  }

  private get permissions(): vscode.WebviewOptions {
    return { enableScripts: true, localResourceRoots: [this.root] };
  }

  /** The panel is new, or VS Code has restored it. */
  private adopt(panel: vscode.WebviewPanel): void {
    this.panel?.dispose();
    this.panel = panel;
    panel.webview.options = this.permissions;
    panel.webview.html = page(panel.webview, this.root);
    panel.webview.onDidReceiveMessage((message: FromView) =>
      message.kind === "ready" ? this.refresh() : this.reveal(message.range),
    );
    panel.onDidDispose(() => (this.panel = undefined));
  }

  /** A page that is out of sight is unloaded, and asks for the graph when it is back. */
  private follow(changed?: vscode.Uri): void {
    const source = this.panel?.visible ? currentSource() : undefined;
    if (this.panel?.visible && (!changed || (source && sameUri(changed, source)))) {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.refresh(), PAUSE_MS);
    }
  }

  private async refresh(): Promise<void> {
    const request = ++this.requests;
    const messages = await this.describe(currentSource()).catch((error: unknown): ToView[] => [
      { kind: "notice", text: messageOf(error) },
    ]);
    if (request === this.requests) {
      messages.forEach((message) => void this.panel?.webview.postMessage(message));
    }
  }

  private async describe(source: vscode.Uri | undefined): Promise<ToView[]> {
    if (!source) {
      throw new Error(NO_SOURCE);
    }
    const optimised = isOptimised(source);
    const { place, functionParams } = this.explorer.subjects.of(source);
    const pause = optimised && this.pauses.current?.isIn(source) ? this.pauses.current : undefined;
    const params = { optimised, goal: pause?.goal, ...functionParams };
    const graph = await this.server.ask<ControlFlow>("glassjs/controlFlow", source, params);
    if (!graph) {
      return [];
    }
    const { index, name } = graph.function;
    this.drawn = { source, function: index };
    completeStep("graph");
    const cursor = { line: place.range.start.line, character: place.range.start.character };
    const pc = pause?.isAt(index, pause.pc) ? pause.pc : undefined;
    const title = `function #${index} ${name} · ${nameOf(source)}, optimiser ${optimised ? "on" : "off"}`;
    return [
      { kind: "graph", graph, title },
      { kind: "marks", cursor: { start: cursor, end: cursor }, pc },
    ];
  }

  private async reveal(range: Range): Promise<void> {
    if (this.drawn) {
      const { source, function: index } = this.drawn;
      this.explorer.goTo(source, { range: toRange(range), function: index });
      const viewColumn = editorsOf(source)[0]?.viewColumn ?? vscode.ViewColumn.One;
      await vscode.window.showTextDocument(source, { viewColumn, selection: toRange(range) });
    }
  }
}
