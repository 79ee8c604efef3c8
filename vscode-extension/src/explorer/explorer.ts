/** The listings: read-only documents beside their sources, which follow edits, the cursor and the debugger. */
import * as vscode from "vscode";
import type { Pauses } from "../debug/pauses";
import type { LanguageServer } from "../language-server";
import type { Position } from "../protocol";
import { columnBeside, editorsOf, LISTING_SCHEME, sameUri, sourceUri, toRange } from "../sources";
import type { Counts } from "./counts";
import { drawBands, drawHeat, drawLink, drawPause, erase, linkFromListing, linkFromSource } from "./decorations";
import { type Stage, STAGES } from "./stages";
import { View } from "./view";

export class Explorer implements vscode.TextDocumentContentProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly views = new Map<string, View>();
  readonly subscriptions: vscode.Disposable[];

  constructor(
    private readonly server: LanguageServer,
    private readonly pauses: Pauses,
  ) {
    const { window, workspace } = vscode;
    this.subscriptions = [
      workspace.registerTextDocumentContentProvider(LISTING_SCHEME, this),
      workspace.onDidChangeTextDocument((event) => this.documentChanged(event)),
      workspace.onDidCloseTextDocument(({ uri }) => this.documentClosed(uri)),
      workspace.onDidChangeConfiguration(() => this.drawAll()),
      window.onDidChangeVisibleTextEditors(() => this.drawAll()),
      window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => this.scrolled(textEditor)),
      window.onDidChangeTextEditorSelection((event) => this.cursorMoved(event)),
      pauses.onDidChange(() => this.views.forEach((view) => this.paused(view))),
      server.onDidStart(() => this.views.forEach((view) => void view.refresh())),
    ];
  }

  /** By the URI of a source or of its listing. */
  existingView(uri: vscode.Uri): View | undefined {
    return this.views.get(sourceUri(uri).toString());
  }

  viewOf(uri: vscode.Uri): View {
    const view = this.existingView(uri) ?? new View(sourceUri(uri), this.server, (each) => this.answered(each));
    this.views.set(view.source.toString(), view);
    return view;
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const isRestored = !this.existingView(uri);
    const view = this.viewOf(uri);
    if (isRestored) {
      await view.refresh();
    }
    return view.listing.text;
  }

  async show(source: vscode.Uri, position?: Position): Promise<void> {
    await this.server.ensureRunning();
    const view = this.viewOf(source);
    await view.refresh();
    const viewColumn = editorsOf(view.uri)[0]?.viewColumn ?? columnBeside(view.source);
    await vscode.window.showTextDocument(view.uri, { viewColumn, preserveFocus: true, preview: false });
    this.paused(view);
    this.draw(view, true);
    if (position) {
      linkFromSource(view, toRange({ start: position, end: position }), true);
    }
  }

  async switchStage(source: vscode.Uri, stage?: Stage): Promise<void> {
    const current = this.existingView(source)?.stage;
    const choices = STAGES.map((each) => (each.id === current ? { ...each, label: `${each.label} $(check)` } : each));
    const chosen = stage ?? (await vscode.window.showQuickPick(choices, { placeHolder: "Stage of the pipeline" }))?.id;
    if (chosen) {
      this.viewOf(source).stage = chosen;
      await this.show(source);
    }
  }

  async toggleOptimiser(source: vscode.Uri): Promise<void> {
    const view = this.viewOf(source);
    view.optimised = !view.optimised;
    await this.show(source);
  }

  async toggleCounts(source: vscode.Uri, count: (source: vscode.Uri) => Promise<Counts>): Promise<void> {
    const counts = this.existingView(source)?.showsCounts ? undefined : await count(source);
    const view = this.viewOf(source);
    [view.counts, view.goal] = [counts, undefined];
    if (counts && !view.showsCounts) {
      [view.stage, view.optimised] = ["bytecode", true];
    }
    await this.show(source);
  }

  private isMarked(view: View): boolean {
    return view.showsWhatRuns && this.pauses.current?.isIn(view.source) === true;
  }

  private paused(view: View): void {
    const pause = this.pauses.current;
    if (pause?.isIn(view.source) && view.listing.goal && pause.goal !== view.listing.goal) {
      [view.goal, view.counts] = [pause.goal, undefined];
      void view.refresh();
    }
    if (this.isMarked(view)) {
      drawLink(view, []);
    }
    drawPause(view, pause, true);
  }

  private answered(view: View): void {
    this.changed.fire(view.uri);
    this.draw(view, false);
  }

  private documentChanged({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const view = contentChanges.length ? this.existingView(document.uri) : undefined;
    if (view && sameUri(document.uri, view.source)) {
      view.sourceEdited();
    } else if (view) {
      this.draw(view, true);
    }
  }

  private documentClosed(uri: vscode.Uri): void {
    const view = this.existingView(uri);
    if (view && sameUri(uri, view.uri)) {
      view.invalidate();
      this.views.delete(view.source.toString());
    }
  }

  private scrolled(editor: vscode.TextEditor): void {
    const view = this.existingView(editor.document.uri);
    if (view?.isCurrent && view.editors.length) {
      drawBands(view);
      drawHeat(view);
    }
  }

  private cursorMoved({ textEditor, kind }: vscode.TextEditorSelectionChangeEvent): void {
    const view = this.existingView(textEditor.document.uri);
    if (!view?.isCurrent || !view.editors.length) {
      return;
    }
    // The debugger moves the cursor too, and has a mark of its own.
    const byUser = kind !== undefined && kind !== vscode.TextEditorSelectionChangeKind.Command;
    const isInSource = sameUri(textEditor.document.uri, view.source);
    if (isInSource && (byUser || !this.isMarked(view))) {
      linkFromSource(view, textEditor.selection, true);
    } else if (!isInSource && kind !== undefined) {
      linkFromListing(view, textEditor.selection.active.line);
    }
  }

  private drawAll(): void {
    for (const view of this.views.values()) {
      view.catchUp();
      this.draw(view, false);
    }
  }

  private draw(view: View, scroll: boolean): void {
    const sources = editorsOf(view.source);
    if (!view.editors.length) {
      [...sources, ...editorsOf(view.uri)].forEach(erase);
    } else if (view.isCurrent) {
      drawBands(view);
      drawHeat(view);
      if (sources[0] && !this.isMarked(view)) {
        linkFromSource(view, sources[0].selection, scroll);
      }
      drawPause(view, this.pauses.current, scroll);
    }
  }
}
