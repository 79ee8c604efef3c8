/** The run that the user is looking at. A restart makes a new one, since no time or row outlives it. */
import * as vscode from "vscode";
import type { Message } from "./protocol";
import { Run } from "./run";

export class Runs {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly bySession = new Map<string | undefined, Run>();
  readonly subscriptions = [
    vscode.debug.onDidChangeActiveDebugSession(() => this.announce()),
    vscode.debug.registerDebugAdapterTrackerFactory("glassjs", {
      createDebugAdapterTracker: (session) => this.track(session),
    }),
  ];

  /** The Python half of a run under both debuggers is a child of our session. */
  get current(): Run | undefined {
    const session = vscode.debug.activeDebugSession;
    return this.bySession.get(session?.id) ?? this.bySession.get(session?.parentSession?.id);
  }

  get sessions(): vscode.DebugSession[] {
    return [...this.bySession.values()].map((run) => run.session);
  }

  requirePaused(): Run {
    const run = this.current;
    if (!run) {
      throw new Error('Debug a program with glassjs first, or choose "glassjs: Open the Last Run".');
    } else if (!run.isPaused) {
      throw new Error("Pause the program first.");
    }
    return run;
  }

  private announce(): void {
    void vscode.commands.executeCommand("setContext", "glassjs.isDebugging", this.current !== undefined);
    this.changed.fire();
  }

  private track(session: vscode.DebugSession): vscode.DebugAdapterTracker {
    const begin = () => {
      const fresh = new Run(session, () => this.announce());
      this.bySession.set(session.id, fresh);
      this.announce();
      return fresh;
    };
    let run = begin();
    const end = () => {
      run.leaveStop();
      this.bySession.delete(session.id);
      this.announce();
    };
    void vscode.commands.executeCommand("setContext", "glassjs.hasDebugged", true);
    return {
      onWillReceiveMessage(message: Message) {
        if (message.command === "restart") {
          run.leaveStop();
          run = begin();
        } else if (message.type === "request") {
          run.onRequest(message);
        }
      },
      onDidSendMessage: (message: Message) => run.onAnswer(message),
      onWillStopSession: end,
      onExit: end,
    };
  }
}
