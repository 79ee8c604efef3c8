/** The rows of one question, which arrive as they are found, a page at a time. */
import * as vscode from "vscode";
import { messageOf } from "../log";
import type { Page, Row } from "./protocol";
import type { Run } from "./run";

export interface Question {
  command: "why" | "writes" | "hits" | "calls";
  arguments: object;
  /** It names a variable, so its later pages can be had only until the program moves. */
  isAboutThisStop?: boolean;
}

const PAGE = 100;
const PAGE_AT_ONE_STOP = 500;
const BATCH_MS = 700; // a view that is drawn for each row takes no clicks

export class RowList {
  rows: Row[] = [];
  state: "searching" | "cancelled" | "unfinished" | "finished" | "failed" = "unfinished";
  failure = "";
  /** Where the recording ended when the last search began. */
  searchedUntil = -1;
  private search?: AbortController;
  private readonly askedAt: number;

  constructor(
    private readonly run: Run,
    private readonly question: Question,
    private readonly changed: () => void,
  ) {
    this.askedAt = run.stops;
  }

  get canGoOn(): boolean {
    return !this.question.isAboutThisStop || this.run.stops === this.askedAt;
  }

  cancel(): void {
    this.search?.abort();
  }

  /** The user has changed the program at that time, and the rows after it belong to a future that is no more. */
  forgetAfter(time: number): void {
    if (this.rows.some((row) => row.time > time)) {
      this.rows = this.rows.filter((row) => row.time <= time);
      this.state = "cancelled";
    }
  }

  /** Find the next page. The rows past those that are `kept` stay in sight until they have been found again. */
  async load(kept = this.rows.length): Promise<void> {
    if (this.state === "searching") {
      return;
    }
    const { run, question } = this;
    const start = question.command === "why" ? { start: kept } : { after: this.rows[kept - 1]?.time };
    const count = Math.max(question.isAboutThisStop ? PAGE_AT_ONE_STOP : PAGE, this.rows.length - kept);
    let nextShowing = 0;
    const onRow = (row: Row, index: number) => {
      this.rows[kept + index] ??= row;
      if (performance.now() > nextShowing) {
        nextShowing = performance.now() + BATCH_MS;
        this.changed();
        setTimeout(this.changed, BATCH_MS);
      }
    };
    const { signal } = (this.search = new AbortController());
    const options = { signal, onRow, isBackground: question.command === "calls" };
    this.state = "searching";
    this.changed();
    try {
      const until = run.present?.end ?? -1;
      const args = { ...question.arguments, ...start, count, quiet: true }; // the list shows its own progress
      const page = await run.search<Page>(`glassjs/${question.command}`, args, options);
      this.rows = [...this.rows.slice(0, kept), ...page.rows];
      this.state = page.hasMore ? "unfinished" : "finished";
      this.searchedUntil = until;
    } catch (error) {
      this.state = error instanceof vscode.CancellationError ? "cancelled" : "failed";
      this.failure = messageOf(error);
    }
    this.changed();
  }
}
