/** One source's listing: what was asked for, and the server's latest answer. */
import * as vscode from "vscode";
import type { LanguageServer } from "../language-server";
import { messageOf } from "../log";
import type { Listing } from "../protocol";
import { editorsOf, listingUri } from "../sources";
import type { Counts } from "./counts";
import type { Stage } from "./stages";

const TYPING_PAUSE_MS = 150;

export class View {
  stage: Stage = "bytecode";
  optimised = true;
  /** Set where the debugger runs the file otherwise than Node's rules would, as `Context.eval` does. */
  goal?: string;
  counts?: Counts;
  listing: Listing = { text: "", lines: [], functions: [] };
  readonly uri: vscode.Uri;
  /** Whether `listing` is of the source as it is now, at the stage that is wanted. */
  isCurrent = false;
  private isNeglected = false;
  private requests = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    readonly source: vscode.Uri,
    private readonly server: LanguageServer,
    private readonly changed: (view: View) => void,
  ) {
    this.uri = listingUri(source);
  }

  /** Whether the pcs in the listing are those that a run has. */
  get showsWhatRuns(): boolean {
    return this.isCurrent && this.optimised && (this.stage === "bytecode" || this.stage === "raw");
  }

  get showsCounts(): boolean {
    return this.showsWhatRuns && this.counts !== undefined;
  }

  /** The listing's editors, except those whose text has yet to catch up with `listing`. */
  get editors(): vscode.TextEditor[] {
    return editorsOf(this.uri).filter(({ document }) => document.lineCount === this.listing.lines.length);
  }

  sourceEdited(): void {
    this.counts = this.goal = undefined;
    this.invalidate();
    this.isNeglected = true;
    this.catchUp();
  }

  /** A listing that is out of sight waits until it is shown again. */
  catchUp(): void {
    if (this.isNeglected && editorsOf(this.uri).length) {
      this.isNeglected = false;
      this.timer = setTimeout(() => void this.refresh(), TYPING_PAUSE_MS);
    }
  }

  async refresh(): Promise<void> {
    const request = this.invalidate();
    const { stage, optimised, goal } = this;
    const listing = await this.server
      .ask<Listing>("glassjs/listing", this.source, { stage, optimised, goal })
      .catch((error: unknown): Listing => ({ text: ` ; ${messageOf(error)}`, lines: [], functions: [] }));
    if (listing && request === this.requests) {
      this.listing = listing;
      this.isCurrent = true;
      this.changed(this);
    }
  }

  /** Any answer that is on its way will be dropped. */
  invalidate(): number {
    clearTimeout(this.timer);
    this.isCurrent = this.isNeglected = false;
    return ++this.requests;
  }
}
