/** One listing: what was asked for, and the server's latest answer. */
import * as vscode from "vscode";
import { messageOf } from "../log";
import type { Listing } from "../protocol";
import { editorsOf, sameUri, sourceUri } from "../sources";
import { hasRunningPcs, optionsOf, type PaneOptions } from "./options";

const TYPING_PAUSE_MS = 150;

export interface PaneHost {
  /** The answer is undefined if an edit overtook it. */
  list(pane: Pane): Promise<Listing | undefined>;
  answered(pane: Pane): void;
}

function notice(text: string): Listing {
  return { text: ` ; ${text.replace(/\s+/g, " ")}`, lines: [{ kind: "blank" }], functions: [], folds: [] };
}

export class Pane {
  readonly options: PaneOptions;
  source?: vscode.Uri;
  listing = notice("Compiling…");
  /** The source lines that the listing has something for. */
  sourceLines = new Set<number | undefined>();
  /** When the text last changed. VS Code reads a file again only if this has grown. */
  modified = Date.now();
  wasPresented = false;
  private state: "outdated" | "asking" | "current" = "outdated";
  private requests = 0;
  private timer?: NodeJS.Timeout;
  private firstAnswer?: Promise<void>;

  constructor(
    readonly uri: vscode.Uri,
    private readonly host: PaneHost,
  ) {
    this.options = optionsOf(uri);
    this.source = sourceUri(uri);
  }

  /** Whether `listing` is of the source as it is now. */
  get isCurrent(): boolean {
    return this.state === "current";
  }

  get showsWhatRuns(): boolean {
    return this.isCurrent && hasRunningPcs(this.options);
  }

  get isInSight(): boolean {
    return editorsOf(this.uri).length > 0;
  }

  /** The pane's editors, except those whose text has yet to catch up with `listing`. */
  get editors(): vscode.TextEditor[] {
    return editorsOf(this.uri).filter(({ document }) => document.lineCount === Math.max(this.listing.lines.length, 1));
  }

  isOf(source: vscode.Uri): boolean {
    return this.source !== undefined && sameUri(this.source, source);
  }

  load(): Promise<void> {
    return (this.firstAnswer ??= this.refresh());
  }

  /** Any answer that is on its way will be dropped. */
  invalidate(): void {
    clearTimeout(this.timer);
    this.requests++;
    this.state = "outdated";
  }

  update(): void {
    this.invalidate();
    this.catchUp();
  }

  /** A pane that is out of sight waits until it is shown again. */
  catchUp(): void {
    if (this.state === "outdated" && this.isInSight) {
      this.state = "asking";
      this.timer = setTimeout(() => void this.refresh(), TYPING_PAUSE_MS);
    }
  }

  private async refresh(): Promise<void> {
    const request = ++this.requests;
    this.state = "asking";
    const listing = await this.host.list(this).catch((error: unknown) => notice(messageOf(error)));
    if (request !== this.requests) {
      return;
    }
    if (!listing) {
      this.update();
      return;
    }
    if (listing.text !== this.listing.text) {
      this.modified = Math.max(Date.now(), this.modified + 1);
    }
    this.listing = listing;
    this.sourceLines = new Set(listing.lines.flatMap((line) => line.sourceLine ?? []));
    this.state = "current";
    this.host.answered(this);
  }
}
