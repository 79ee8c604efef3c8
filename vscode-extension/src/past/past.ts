/** Asking the past: the views, the marks in the editor, and the commands. */
import * as vscode from "vscode";
import { AnswerView } from "./answer";
import { registerLineCounts } from "./line-counts";
import { Questions } from "./questions";
import { Recordings } from "./recordings";
import { Runs } from "./runs";
import { TimelineView } from "./timeline";

export class Past {
  private readonly runs = new Runs();
  private readonly answer = new AnswerView(this.runs);
  private readonly questions = new Questions(this.runs, this.answer);
  private readonly recordings = new Recordings(this.runs);

  readonly subscriptions: vscode.Disposable[] = [
    ...this.runs.subscriptions,
    ...this.answer.subscriptions,
    ...this.recordings.subscriptions,
    ...new TimelineView(this.runs).subscriptions,
    ...registerLineCounts(this.runs),
    this.runs.onDidChange(() => this.questions.offerCulprit()),
  ];

  readonly commands: Record<string, (target: unknown) => unknown> = {
    showTimeline: () => vscode.commands.executeCommand("glassjs.timeline.focus"),
    why: (target) => this.questions.aboutValue("why", target),
    writes: (target) => this.questions.aboutValue("writes", target),
    whyCulprit: () => this.questions.aboutCulprit(),
    allPasses: (target) => this.questions.allPasses(target),
    logPoint: (target) => this.questions.logPoint(target),
    previousPass: () => this.questions.goToPass("before"),
    nextPass: () => this.questions.goToPass("after"),
    goToOutput: () => this.questions.goToOutput(),
    cancelSearch: () => this.answer.cancel(),
    openLastRun: () => this.recordings.openLast(),
    saveRun: () => this.recordings.save(),
    // For the rows of the views.
    goToTime: (time) => this.runs.requirePaused().goTo(time as number),
    activateRow: (action) => (action as () => unknown)(),
  };
}
