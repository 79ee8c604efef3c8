/** Where the debugger is paused: the frame that is selected in the call stack. */
import * as vscode from "vscode";
import type { FrameState, Message, Operand } from "../protocol";
import { realPath } from "../sources";

// By the request that the adapter has answered. VS Code asks for the scopes at each stop.
const STARTS = ["launch", "attach", "restart"];
const STEPS = ["next", "stepIn", "stepOut", "stepBack"];
export const RESUMES = [...STEPS, "continue", "reverseContinue", "goto", "restartFrame"];
const NEW_VALUES = ["scopes", "setVariable", "setExpression"];

export class Pause {
  constructor(
    private readonly state: FrameState,
    private readonly edited: ReadonlySet<string>,
  ) {}

  get goal(): string {
    return this.state.goal;
  }

  get pc(): number {
    return this.state.pc;
  }

  /** Once a source has been edited, its listing is no longer of the code that runs. */
  isIn(source: vscode.Uri): boolean {
    const { path } = this.state.source;
    return path !== undefined && realPath(path) === realPath(source.fsPath) && !this.edited.has(source.toString());
  }

  isAt(functionIndex?: number, pc?: number): boolean {
    return functionIndex === this.state.function && pc === this.state.pc;
  }

  valueOf({ kind, index }: Operand): string | undefined {
    return kind === "register" ? this.state.registers[index] : kind === "slot" ? this.state.slots[index] : undefined;
  }
}

export class Pauses {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  current?: Pause;
  private readonly edited = new Map<vscode.DebugSession, Set<string>>();
  private requests = 0;
  readonly subscriptions = [
    vscode.debug.onDidChangeActiveStackItem(() => this.refresh()),
    vscode.debug.registerDebugAdapterTrackerFactory("glassjs", {
      createDebugAdapterTracker: (session) => this.track(session),
    }),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length) {
        this.edited.forEach((uris) => uris.add(document.uri.toString()));
      }
    }),
  ];

  private track(session: vscode.DebugSession): vscode.DebugAdapterTracker {
    return {
      onDidSendMessage: ({ event, command = "", success }: Message) => {
        if (STARTS.includes(command)) {
          const unsaved = vscode.workspace.textDocuments.filter((document) => document.isDirty);
          this.edited.set(session, new Set(unsaved.map((document) => document.uri.toString())));
        } else if (event === "continued" || (success && RESUMES.includes(command))) {
          this.settle(undefined);
        } else if (NEW_VALUES.includes(command)) {
          void this.refresh();
        }
      },
      onWillStopSession: () => {
        this.edited.delete(session);
        this.settle(undefined);
      },
    };
  }

  private async refresh(): Promise<void> {
    const request = ++this.requests;
    const frame = vscode.debug.activeStackItem;
    const edited = frame && this.edited.get(frame.session);
    let pause: Pause | undefined;
    if (frame instanceof vscode.DebugStackFrame && edited) {
      // The request fails if the program has gone on meanwhile.
      pause = await frame.session.customRequest("glassjs/frameState", { frameId: frame.frameId }).then(
        (state: FrameState) => new Pause(state, edited),
        () => undefined,
      );
    }
    if (request === this.requests) {
      this.settle(pause);
    }
  }

  private settle(pause: Pause | undefined): void {
    this.requests++;
    this.current = pause;
    this.changed.fire();
  }
}
