/** The control-flow graph of the function at the cursor, in a web view. */
import * as vscode from "vscode";
import type { Pauses } from "../debug/pauses";
import type { Explorer } from "../explorer/explorer";
import type { LanguageServer } from "../language-server";
import { messageOf } from "../log";
import type { ControlFlow, Range } from "../protocol";
import { columnBeside, editorsOf, sameUri, toRange } from "../sources";
import type { FromView, ToView } from "./messages";

const PAUSE_MS = 150;
const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;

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

interface Shown {
  panel: vscode.WebviewPanel;
  source: vscode.Uri;
  cursor: vscode.Position;
  /** The function that was drawn, and whether to stay with it wherever the cursor is. */
  function?: number;
  stays?: boolean;
}

export class GraphPanel {
  private shown?: Shown;
  private timer?: NodeJS.Timeout;
  private requests = 0;
  readonly subscriptions: vscode.Disposable[];

  constructor(
    private readonly root: vscode.Uri,
    private readonly server: LanguageServer,
    private readonly explorer: Explorer,
    private readonly pauses: Pauses,
  ) {
    this.subscriptions = [
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.follow(document.uri, true)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind }) =>
        this.follow(textEditor.document.uri, kind === Keyboard || kind === Mouse),
      ),
      explorer.onDidChange(() => this.follow(this.shown?.source, false)),
      pauses.onDidChange(() => this.follow(this.shown?.source, true)),
    ];
  }

  async show(source: vscode.Uri): Promise<void> {
    await this.server.ensureRunning();
    const panel = this.shown?.panel ?? this.createPanel(source);
    this.shown = { panel, source, cursor: this.cursorIn(source) ?? new vscode.Position(0, 0) };
    panel.reveal(undefined, true);
    await this.refresh();
  }

  /** The cursor of a listing stands for the source of its line. */
  private cursorIn(source: vscode.Uri): vscode.Position | undefined {
    const [view, active] = [this.explorer.existingView(source), vscode.window.activeTextEditor];
    const listed = active && view?.editors.includes(active) && view.listing.lines[active.selection.active.line]?.range;
    return listed ? toRange(listed).start : editorsOf(source)[0]?.selection.active;
  }

  private createPanel(source: vscode.Uri): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel(
      "glassjs.graph",
      "Control Flow",
      { viewColumn: columnBeside(source), preserveFocus: true },
      { enableScripts: true, localResourceRoots: [this.root] },
    );
    panel.webview.html = page(panel.webview, this.root);
    panel.webview.onDidReceiveMessage((message: FromView) =>
      message.kind === "ready" ? this.refresh() : this.reveal(message.range),
    );
    panel.onDidDispose(() => (this.shown = undefined));
    return panel;
  }

  private follow(uri: vscode.Uri | undefined, mayLeave: boolean): void {
    if (uri && this.shown && sameUri(uri, this.shown.source)) {
      this.shown.stays &&= !mayLeave;
      this.shown.cursor = editorsOf(uri)[0]?.selection.active ?? this.shown.cursor;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.refresh(), PAUSE_MS);
    }
  }

  private async refresh(): Promise<void> {
    const { shown } = this;
    if (!shown) {
      return;
    }
    const request = ++this.requests;
    const messages = await this.describe(shown).catch((error: unknown): ToView[] => [
      { kind: "notice", text: messageOf(error) },
    ]);
    if (request === this.requests && shown === this.shown) {
      messages.forEach((message) => void shown.panel.webview.postMessage(message));
    }
  }

  private async describe(shown: Shown): Promise<ToView[]> {
    const optimised = this.explorer.existingView(shown.source)?.optimised ?? true;
    const position = { line: shown.cursor.line, character: shown.cursor.character };
    const place = shown.stays ? { function: shown.function } : { position };
    const pause = optimised && this.pauses.current?.isIn(shown.source) ? this.pauses.current : undefined;
    const params = { optimised, goal: pause?.goal, ...place };
    const graph = await this.server.ask<ControlFlow>("glassjs/controlFlow", shown.source, params);
    if (!graph) {
      return [];
    }
    shown.function = graph.function.index;
    const pc = pause?.isAt(graph.function.index, pause.pc) ? pause.pc : undefined;
    return [
      { kind: "graph", graph },
      { kind: "marks", cursor: { start: position, end: position }, pc },
    ];
  }

  private async reveal(range: Range): Promise<void> {
    if (this.shown) {
      this.shown.stays = true; // a block's source may end in an inner function
      const { source } = this.shown;
      const viewColumn = editorsOf(source)[0]?.viewColumn ?? vscode.ViewColumn.One;
      await vscode.window.showTextDocument(source, { viewColumn, selection: toRange(range) });
    }
  }
}
