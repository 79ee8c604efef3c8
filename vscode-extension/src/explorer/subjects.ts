/** What the panes and the graph of one source have in common. */
import * as vscode from "vscode";
import { editorsOf } from "../sources";
import type { Counts } from "./counts";

/** Where the user last was: the cursor, a lens, a hover's link, a line of a pane or a block of the graph. */
export interface Place {
  range: vscode.Range;
  /** Set where the range alone would mislead: the instruction that makes a closure has the inner function's range. */
  function?: number;
}

export class Subject {
  place: Place;
  /** Set where the debugger runs the file otherwise than Node's rules would, as `Context.eval` does. */
  goal?: string;
  counts?: Counts;

  constructor(readonly source: vscode.Uri) {
    this.place = { range: editorsOf(source)[0]?.selection ?? new vscode.Range(0, 0, 0, 0) };
  }

  /** The parameters that ask the server for the function at the place. */
  get functionParams(): object {
    const { line, character } = this.place.range.start;
    return this.place.function === undefined ? { position: { line, character } } : { function: this.place.function };
  }

  edited(): void {
    this.counts = this.goal = undefined;
    this.place = { range: editorsOf(this.source)[0]?.selection ?? this.place.range };
  }
}

export class Subjects {
  private readonly bySource = new Map<string, Subject>();

  existing(source: vscode.Uri): Subject | undefined {
    return this.bySource.get(source.toString());
  }

  of(source: vscode.Uri): Subject {
    const subject = this.existing(source) ?? new Subject(source);
    this.bySource.set(source.toString(), subject);
    return subject;
  }

  forget(source: vscode.Uri): void {
    this.bySource.delete(source.toString());
  }
}
