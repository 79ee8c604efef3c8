/** Shows the file of results that a run writes, as it grows. docs/testing.md has its format. */
import * as fs from "node:fs";
import * as vscode from "vscode";
import { realPath } from "../sources";
import type { TestTree } from "./tree";

interface Place {
  file: string;
  line: number;
  column: number;
}

interface Failure {
  message: string;
  places?: Place[];
  actual?: string;
  expected?: string;
}

interface Result {
  event: "start" | "end";
  path: string[];
  place?: Place;
  outcome?: "passed" | "failed" | "cancelled" | "skipped" | "todo";
  duration?: number;
  error?: Failure;
}

const positionOf = ({ line, column }: Place) => new vscode.Position(line - 1, column - 1);

export class Results {
  hasFailure = false;
  private offset = 0;
  private readonly ownPath: string;

  constructor(
    private readonly path: string,
    private readonly tree: TestTree,
    private readonly run: vscode.TestRun,
    private readonly file: vscode.TestItem,
  ) {
    this.ownPath = realPath(file.uri?.fsPath ?? "");
    fs.writeFileSync(path, "");
  }

  showNew(): void {
    const descriptor = fs.openSync(this.path, "r");
    const added = Buffer.alloc(fs.fstatSync(descriptor).size - this.offset);
    fs.readSync(descriptor, added, { position: this.offset });
    fs.closeSync(descriptor);
    const whole = added.subarray(0, added.lastIndexOf("\n") + 1);
    this.offset += whole.length;
    for (const line of whole.toString().split("\n").slice(0, -1)) {
      this.show(JSON.parse(line) as Result);
    }
  }

  private show({ event, path, place, outcome, duration, error }: Result): void {
    const item = path.reduce((parent, name) => this.tree.child(parent, name), this.file);
    if (!item.range && place?.file === this.ownPath) {
      item.range = new vscode.Range(positionOf(place), positionOf(place));
    }
    if (event === "start") {
      this.run.started(item);
    } else if (outcome === "passed") {
      this.run.passed(item, duration);
    } else if (outcome === "skipped" || outcome === "todo") {
      this.run.skipped(item);
    } else {
      this.hasFailure = true;
      this.run.failed(item, error ? this.messageFor(item, error) : [], duration);
    }
  }

  /** It stands at the innermost call in the test's own file. */
  private messageFor(item: vscode.TestItem, { message, places, actual, expected }: Failure): vscode.TestMessage {
    const isComparison = actual !== undefined && expected !== undefined && actual !== expected;
    const shown = isComparison ? vscode.TestMessage.diff(message, expected, actual) : new vscode.TestMessage(message);
    const place = places?.find((each) => each.file === this.ownPath);
    const position = place ? positionOf(place) : item.range?.start;
    shown.location = item.uri && position && new vscode.Location(item.uri, position);
    return shown;
  }
}
