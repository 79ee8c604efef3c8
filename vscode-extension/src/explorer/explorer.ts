/** The panes: read-only listings beside their sources, which follow edits, the cursor, the pointer and the debugger. */
import * as vscode from "vscode";
import type { Pauses } from "../debug/pauses";
import type { LanguageServer } from "../language-server";
import type { Listing } from "../protocol";
import { activeSource, editorsOf, isSource, NO_SOURCE, toRange } from "../sources";
import { drawListing, drawPause, drawSource, linkPane, linkSource } from "./decorations";
import type { JitDecisions } from "./jit";
import { functionAround, linesFor, linesLike } from "./matching";
import { Pane, type PaneHost } from "./pane";
import { type Place, Subjects } from "./subjects";

const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;

/** A line of a pane. */
interface Origin {
  pane: Pane;
  line: number;
}

export class Explorer implements PaneHost {
  private readonly answer = new vscode.EventEmitter<Pane>();
  readonly onDidAnswer = this.answer.event;
  private readonly moved = new vscode.EventEmitter<vscode.Uri>();
  /** The place in this source has changed. */
  readonly onDidMove = this.moved.event;
  readonly subjects = new Subjects();
  private readonly panes = new Map<string, Pane>();
  readonly subscriptions: vscode.Disposable[];

  constructor(
    private readonly server: LanguageServer,
    private readonly pauses: Pauses,
    private readonly jit: JitDecisions,
  ) {
    const { window, workspace } = vscode;
    this.subscriptions = [
      workspace.onDidChangeTextDocument((event) => this.documentChanged(event)),
      workspace.onDidOpenTextDocument(({ uri }) => this.documentOpened(uri)),
      workspace.onDidCloseTextDocument(({ uri }) => this.documentClosed(uri)),
      workspace.onDidChangeConfiguration(() => this.drawAll()),
      window.onDidChangeActiveTextEditor(() => this.followActiveFile()),
      window.onDidChangeVisibleTextEditors(() => this.editorsChanged()),
      window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => this.draw(textEditor)),
      window.onDidChangeTextEditorSelection((event) => this.cursorMoved(event)),
      pauses.onDidChange(() => this.panes.forEach((pane) => this.paused(pane))),
      jit.onDidChange((source) => this.decisionsChanged(source)),
      server.onDidStart(() => this.panes.forEach((pane) => pane.update())),
    ];
  }

  paneAt(uri: vscode.Uri): Pane {
    const pane = this.panes.get(uri.toString()) ?? new Pane(uri, this);
    this.panes.set(uri.toString(), pane);
    return pane;
  }

  async list({ source, options }: Pane): Promise<Listing | undefined> {
    if (!source) {
      throw new Error(NO_SOURCE);
    }
    const { stage, optimised, passName, side, oneFunction } = options;
    const { goal, functionParams } = this.subjects.of(source);
    const report = stage === "python" && optimised ? this.jit.reportFor(source) : undefined;
    const params = { stage, optimised, passName, side, goal, report, ...(oneFunction && functionParams) };
    return this.server.ask<Listing>("glassjs/listing", source, params);
  }

  answered(pane: Pane): void {
    this.answer.fire(pane);
    this.present(pane, false);
  }

  /** Moves the source's cursor too, so that whatever the user does next is about this place. */
  goTo(source: vscode.Uri, place: Place): void {
    this.setPlace(source, place);
    const selection = new vscode.Selection(place.range.start, place.range.end);
    editorsOf(source).forEach((editor) => (editor.selection = selection));
    this.link(source, place.range);
  }

  /** The pointer rests at this position of a source or a pane. */
  pointAt(uri: vscode.Uri, position: vscode.Position): void {
    const pane = this.panes.get(uri.toString());
    if (pane) {
      this.linkFromPane({ pane, line: position.line });
    } else {
      this.link(uri, new vscode.Range(position, position));
    }
  }

  /** Draws everything over a pane and its source. */
  present(pane: Pane, scroll: boolean): void {
    if (pane.source && pane.isCurrent && pane.editors.length) {
      [...pane.editors, ...editorsOf(pane.source)].forEach((editor) => this.draw(editor));
      // A pane that follows a rename is a new editor, at its top. One that a reload restores keeps its place.
      const isNew = !pane.wasPresented && pane.editors.every(({ visibleRanges }) => !visibleRanges[0]?.start.line);
      pane.wasPresented = true;
      linkPane(pane, this.isMarked(pane) ? [] : this.linesAtPlace(pane), scroll || isNew);
      this.paused(pane, scroll);
    }
  }

  linesAtPlace({ source, listing }: Pane): number[] {
    return source ? linesFor(listing.lines, this.subjects.of(source).place.range) : [];
  }

  drawAll(): void {
    vscode.window.visibleTextEditors.forEach((editor) => this.draw(editor));
  }

  private panesOf(source: vscode.Uri): Pane[] {
    return [...this.panes.values()].filter((pane) => pane.isOf(source));
  }

  private draw(editor: vscode.TextEditor): void {
    const { document } = editor;
    const pane = this.panes.get(document.uri.toString());
    if (pane?.source && pane.isCurrent && pane.editors.includes(editor)) {
      drawListing(editor, pane, this.subjects.of(pane.source).counts, this.jit.notesOf(pane.source));
    } else if (isSource(document)) {
      const panes = this.panesOf(document.uri).filter((each) => each.isInSight);
      if (panes.every((each) => each.isCurrent)) {
        drawSource(editor, panes);
      }
    }
  }

  /** Marks what stands for a range of the source in each of its panes, and scrolls there. */
  private link(source: vscode.Uri, range: vscode.Range, origin?: Origin): void {
    const line = origin?.pane.listing.lines[origin.line];
    for (const pane of this.panesOf(source).filter((each) => each.isCurrent && each.isInSight)) {
      const { lines } = pane.listing;
      if (pane === origin?.pane) {
        linkPane(pane, [origin.line], false);
      } else {
        linkPane(pane, line ? linesLike(lines, line) : linesFor(lines, range), true);
      }
    }
    linkSource(source, origin && range);
  }

  private linkFromPane(origin: Origin): Place | undefined {
    const { source, listing, isCurrent } = origin.pane;
    const line = listing.lines[origin.line];
    if (!source || !isCurrent || !line?.range) {
      return undefined;
    }
    this.link(source, toRange(line.range), origin);
    return { range: toRange(line.range), function: line.function ?? listing.function };
  }

  private setPlace(source: vscode.Uri, place: Place): void {
    this.subjects.of(source).place = place;
    for (const pane of this.panesOf(source).filter(({ options }) => options.oneFunction)) {
      const wanted = place.function ?? functionAround(pane.listing.functions, place.range.start);
      if (!pane.isCurrent || wanted !== pane.listing.function) {
        pane.update();
      }
    }
    this.moved.fire(source);
  }

  private cursorMoved({ textEditor: { document, selection }, kind }: vscode.TextEditorSelectionChangeEvent): void {
    const pane = this.panes.get(document.uri.toString());
    const byUser = kind === Keyboard || kind === Mouse;
    // A diff editor moves its own cursor to the first change.
    if (pane?.source && (pane.options.compared ? byUser : kind !== undefined)) {
      const place = this.linkFromPane({ pane, line: selection.active.line });
      if (place) {
        this.setPlace(pane.source, place);
      }
    } else if (isSource(document)) {
      if (byUser || !this.subjects.existing(document.uri)?.place.range.isEqual(selection)) {
        this.setPlace(document.uri, { range: selection });
      }
      // The debugger moves the cursor too, and has a mark of its own.
      if (byUser || !this.pauses.current?.isIn(document.uri)) {
        this.link(document.uri, selection);
      }
    }
  }

  private isMarked({ source, showsWhatRuns }: Pane): boolean {
    return showsWhatRuns && source !== undefined && this.pauses.current?.isIn(source) === true;
  }

  private paused(pane: Pane, scroll = true): void {
    const { source, listing } = pane;
    const pause = source && this.pauses.current?.isIn(source) ? this.pauses.current : undefined;
    const subject = source && this.subjects.of(source);
    if (subject && pause && listing.goal && pause.goal !== listing.goal && pause.goal !== subject.goal) {
      [subject.goal, subject.counts] = [pause.goal, undefined];
      this.panesOf(subject.source).forEach((each) => each.update());
    }
    if (this.isMarked(pane)) {
      linkPane(pane, [], false);
    }
    drawPause(pane, pause, scroll);
  }

  /** A run starts the file by Node's rules, whatever the debugger did before. */
  ran(source: vscode.Uri): void {
    const subject = this.subjects.of(source);
    if (subject.goal) {
      subject.goal = undefined;
      this.panesOf(source).forEach((pane) => pane.update());
    }
  }

  private decisionsChanged(source: vscode.Uri): void {
    const translations = this.panesOf(source).filter(({ options }) => options.stage === "python");
    translations.forEach((pane) => pane.update());
    this.drawAll();
  }

  private documentChanged({ document: { uri }, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const pane = this.panes.get(uri.toString());
    if (contentChanges.length && pane) {
      this.present(pane, true);
    } else if (contentChanges.length) {
      this.subjects.existing(uri)?.edited();
      this.panesOf(uri).forEach((each) => each.update());
    }
  }

  /** A source may have changed on disk while it was closed, and an untitled one is restored after its panes. */
  private documentOpened(uri: vscode.Uri): void {
    const answered = this.panesOf(uri).filter((pane) => pane.isCurrent);
    answered.forEach((pane) => pane.update());
  }

  private documentClosed(uri: vscode.Uri): void {
    this.panes.get(uri.toString())?.invalidate();
    this.panes.delete(uri.toString());
    this.subjects.forget(uri);
  }

  private followActiveFile(): void {
    const source = activeSource();
    for (const pane of this.panes.values()) {
      if (!pane.options.source && pane.source?.toString() !== source?.toString()) {
        pane.source = source;
        pane.update();
      }
    }
    this.drawAll();
  }

  private editorsChanged(): void {
    this.followActiveFile();
    for (const pane of this.panes.values()) {
      pane.catchUp();
      this.present(pane, false);
    }
  }
}
