/** Runs as files: the last run is kept for later questions, any run can be saved, and a .gjr file opens as a replay. */
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { messageOf, reportFailure, withoutLinks } from "../log";
import { allTabs, nameOf } from "../sources";
import type { Message } from "./protocol";
import type { Runs } from "./runs";

const EXTENSION = ".gjr";
const PROGRAM = /^(\.[cm]?[jt]sx?|\.gjb|)$/; // any other file may be Python, or a recording

type Options = Pick<vscode.DebugConfiguration, "name"> & Record<string, unknown>;

interface KeptRun {
  file: string;
  session: vscode.DebugSession;
  sources: string[];
}

function programOf(session: vscode.DebugSession): string {
  return String(session.configuration.program ?? "");
}

function canBeKept({ configuration }: vscode.DebugSession): boolean {
  const isWanted = vscode.workspace.getConfiguration("glassjs").get("keepLastRun") && configuration.record !== false;
  const isJavaScript = configuration.request === "launch" && PROGRAM.test(path.extname(String(configuration.program)));
  return Boolean(isWanted && isJavaScript);
}

export class Recordings {
  private folder?: string; // only its owner can enter it, since a recording holds what the program read
  private last?: KeptRun;
  readonly subscriptions = [
    vscode.debug.registerDebugAdapterTrackerFactory("glassjs", {
      createDebugAdapterTracker: (session) => this.track(session),
    }),
    vscode.window.registerCustomEditorProvider("glassjs.recording", {
      openCustomDocument: (uri) => ({ uri, dispose: () => undefined }),
      resolveCustomEditor: ({ uri }: vscode.CustomDocument, panel) => void this.openFile(uri, panel),
    }),
    { dispose: () => this.folder && fs.rmSync(this.folder, { recursive: true, force: true }) },
  ];

  constructor(private readonly runs: Runs) {}

  async openLast(): Promise<void> {
    const { file, session, sources } = this.requireLast();
    const { skipFiles } = session.configuration;
    const options = { name: `Last run of ${session.name}`, localSources: sources, skipFiles: skipFiles as unknown };
    await this.replay(file, session.workspaceFolder, options);
  }

  /** The run that is being debugged, or else the last one. */
  async save(): Promise<void> {
    const run = this.runs.current;
    const isLive = run && !programOf(run.session).endsWith(EXTENSION);
    const file = isLive ? undefined : run ? programOf(run.session) : this.requireLast().file;
    const session = file && file === this.last?.file ? this.last.session : (run?.session as vscode.DebugSession);
    const folder = session.workspaceFolder?.uri.fsPath ?? path.dirname(programOf(session));
    const chosen = await vscode.window.showSaveDialog({
      title: "Save the Run",
      defaultUri: vscode.Uri.file(path.join(folder, `${path.parse(programOf(session)).name || "run"}${EXTENSION}`)),
      filters: { Recording: [EXTENSION.slice(1)] },
    });
    if (!chosen) {
      return;
    }
    const target = chosen.fsPath.endsWith(EXTENSION) ? chosen.fsPath : chosen.fsPath + EXTENSION;
    let message = `Saved the run to ${target}. It holds what was read, secrets included.`;
    if (file) {
      await fs.promises.copyFile(file, target); // with its permissions
    } else {
      ({ message } = (await session.customRequest("glassjs/saveRecording", { path: target })) as { message: string });
    }
    void vscode.window.showInformationMessage(withoutLinks(message));
  }

  private requireLast(): KeptRun {
    if (!this.last) {
      throw new Error(
        "There is no last run. One is kept when a JavaScript program that glassjs has launched ends, " +
          'unless "record" or the setting glassjs.keepLastRun is off.',
      );
    }
    return this.last;
  }

  /** The tab only stands for the request. If it stayed, the replay would start again with each new window. */
  private async openFile(uri: vscode.Uri, panel: vscode.WebviewPanel): Promise<void> {
    const localSources = allTabs().flatMap(({ input }) =>
      input instanceof vscode.TabInputText && input.uri.scheme === "file" ? [input.uri.fsPath] : [],
    );
    try {
      if (uri.scheme !== "file") {
        throw new Error(`Save ${nameOf(uri)} as a file, to replay it.`);
      }
      await this.replay(uri.fsPath, vscode.workspace.getWorkspaceFolder(uri), { name: nameOf(uri), localSources });
    } catch (error) {
      void reportFailure(messageOf(error));
    } finally {
      panel.dispose();
    }
  }

  private async replay(program: string, folder: vscode.WorkspaceFolder | undefined, options: Options) {
    const launch = { type: "glassjs", request: "launch", program, runToEnd: true, internalConsoleOptions: "neverOpen" };
    if (this.isReplaying(program) || (await vscode.debug.startDebugging(folder, { ...launch, ...options }))) {
      await vscode.commands.executeCommand("workbench.debug.action.focusVariablesView");
      await vscode.commands.executeCommand("glassjs.timeline.focus");
    }
  }

  private isReplaying(file: string): boolean {
    return this.runs.sessions.some((session) => programOf(session) === file);
  }

  private newFile(): string {
    this.folder ??= fs.mkdtempSync(path.join(os.tmpdir(), "glassjs-runs-"));
    return path.join(this.folder, randomUUID() + EXTENSION);
  }

  private keep(run: KeptRun | undefined): void {
    const older = this.last?.file;
    if (older && older !== run?.file && path.dirname(older) === this.folder && !this.isReplaying(older)) {
      fs.rmSync(older, { force: true });
    }
    this.last = run;
    void vscode.commands.executeCommand("setContext", "glassjs.hasLastRun", run !== undefined);
  }

  /** The option is added on the way to the adapter, since a restart brings the user's configuration again. */
  private track(session: vscode.DebugSession): vscode.DebugAdapterTracker | undefined {
    if (programOf(session).endsWith(EXTENSION)) {
      return undefined;
    }
    const { saveRecording: own, cwd = "" } = session.configuration as { saveRecording?: string; cwd?: string };
    const file = own ? path.resolve(cwd, own) : canBeKept(session) ? this.newFile() : undefined;
    const sources = new Set([programOf(session)]);
    return {
      onWillReceiveMessage({ command, arguments: args }: Message) {
        const options = command === "restart" ? args?.arguments : command === "launch" ? args : undefined;
        if (options && file && options.record !== false) {
          options.saveRecording ??= file;
        }
      },
      onDidSendMessage: ({ event, body }: Message) => {
        if (event === "loadedSource" && body?.source?.path) {
          sources.add(body.source.path);
        } else if (event === "exited") {
          this.keep(file && fs.existsSync(file) ? { file, session, sources: [...sources] } : undefined);
        }
      },
    };
  }
}
