/** The JIT's decisions in the latest run, from `glassjs run --jit-json`, on the lines of each file that ran. */
import * as vscode from "vscode";
import type { Engine } from "../engine/engine";
import type { LanguageServer } from "../language-server";
import { log, messageOf } from "../log";
import type { JitNote, JitRun } from "../protocol";
import { editorsOf, isSource, nameOf, realPath } from "../sources";
import { drawDecisions } from "./decorations";
import { type Report, runForReport } from "./running";

interface Decision {
  kind: JitNote["kind"];
  message: string;
  source: vscode.Uri;
  line: number;
}

/** The file that was run keeps the path that it was opened with. */
function decisionsIn({ jit }: JitRun, main: vscode.Uri): Decision[] {
  return jit.flatMap(({ path, functions }) => {
    const source = realPath(path) === realPath(main.fsPath) ? main : vscode.Uri.file(path);
    const notes = functions.flatMap((each) => each.notes).filter(({ kind }) => kind !== "types");
    return notes.map(({ kind, message, line }) => ({ kind, message, source, line }));
  });
}

export class JitDecisions {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  /** The notes of this source have come or gone. */
  readonly onDidChange = this.changed.event;
  private report?: Report;
  private decisions: Decision[] = [];
  /** By source. One that was edited since the run, or is being asked about, has an empty list. */
  private readonly notes = new Map<string, JitNote[]>();
  private readonly status = vscode.window.createStatusBarItem("jit", vscode.StatusBarAlignment.Left);
  readonly subscriptions = [
    this.status,
    new vscode.Disposable(() => this.report?.dispose()),
    vscode.window.onDidChangeVisibleTextEditors(() => void this.annotateEditors()),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length) {
        this.edited(document.uri);
      }
    }),
  ];

  constructor(private readonly server: LanguageServer) {
    this.status.name = "glassjs: The JIT's Decisions";
    this.status.tooltip = "Go to a decision of the JIT";
    this.status.command = "glassjs.listJit";
  }

  get isShown(): boolean {
    return this.report !== undefined;
  }

  notesOf(source: vscode.Uri): JitNote[] {
    return this.notes.get(source.toString()) ?? [];
  }

  /** The path of the report, if it has code of this source as it is now. */
  reportFor(source: vscode.Uri): string | undefined {
    return this.notesOf(source).length ? this.report?.path : undefined;
  }

  async run(engine: Engine, source: vscode.Uri): Promise<void> {
    const report = await runForReport(engine, source, "--jit-json", "Watching the JIT");
    this.clear();
    [this.report, this.decisions] = [report, decisionsIn(report.read() as JitRun, source)];
    if (!this.decisions.length) {
      this.clear();
      void vscode.window.showInformationMessage("Nothing ran often enough to get hot, so the JIT compiled nothing.");
      return;
    }
    this.summarise();
    await this.annotate(source);
    await this.annotateEditors();
  }

  clear(): void {
    this.report?.dispose();
    [this.report, this.decisions] = [undefined, []];
    [...this.notes.keys()].forEach((source) => this.setNotes(vscode.Uri.parse(source), []));
    this.notes.clear();
    this.status.hide();
  }

  /** Lets the user go to any decision, in whatever file. Deoptimisations come first. */
  async list(): Promise<void> {
    if (!this.isShown) {
      throw new Error('There is no run to tell of. Run "glassjs: Toggle the JIT\'s Decisions" first.');
    }
    const choices = this.decisions
      .toSorted((one, other) => one.kind.localeCompare(other.kind))
      .map(({ kind, message, source, line }) => ({
        label: message,
        iconPath: new vscode.ThemeIcon(kind === "hot" ? "flame" : "warning"),
        description: `${nameOf(source)}:${line}`,
        location: new vscode.Location(source, new vscode.Position(line - 1, 0)),
      }));
    const chosen = await vscode.window.showQuickPick(choices, { matchOnDescription: true });
    if (chosen) {
      const { uri, range } = chosen.location;
      const viewColumn = editorsOf(uri)[0]?.viewColumn ?? vscode.ViewColumn.One;
      await vscode.window.showTextDocument(uri, { viewColumn, selection: range });
    }
  }

  private summarise(): void {
    const hot = this.decisions.filter(({ kind }) => kind === "hot").length;
    this.status.text = `$(zap) JIT: ${hot} hot, ${this.decisions.length - hot} deoptimised`;
    this.status.show();
  }

  private isIn(decision: Decision, source: vscode.Uri): boolean {
    return realPath(decision.source.fsPath) === realPath(source.fsPath);
  }

  private edited(source: vscode.Uri): void {
    if (this.notesOf(source).length) {
      this.setNotes(source, []);
      this.decisions = this.decisions.filter((decision) => !this.isIn(decision, source));
      if (this.decisions.length) {
        this.summarise();
      } else {
        this.clear();
      }
    }
  }

  private async annotateEditors(): Promise<void> {
    const editors = vscode.window.visibleTextEditors.filter(({ document }) => this.isShown && isSource(document));
    editors.forEach((editor) => drawDecisions(editor, this.notesOf(editor.document.uri)));
    await Promise.all(editors.map(({ document }) => this.annotate(document.uri)));
  }

  private async annotate(source: vscode.Uri): Promise<void> {
    const { report } = this;
    if (!report || this.notes.has(source.toString()) || !this.decisions.some((each) => this.isIn(each, source))) {
      return;
    }
    this.notes.set(source.toString(), []);
    // The server refuses a report of another text than the document has.
    const answer = await this.server
      .ask<{ notes: JitNote[] }>("glassjs/jitReport", source, { report: report.path, optimised: true })
      .catch((error: unknown) => log.warn(messageOf(error)));
    if (answer && report === this.report) {
      this.setNotes(source, answer.notes);
    }
  }

  private setNotes(source: vscode.Uri, notes: JitNote[]): void {
    this.notes.set(source.toString(), notes);
    editorsOf(source).forEach((editor) => drawDecisions(editor, notes));
    this.changed.fire(source);
  }
}
