/** Run and Debug in the Testing view. Each file is one program: itself for `node:test`, or else the project's mocha. */
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { runToEnd } from "../engine/child";
import type { Engine } from "../engine/engine";
import { messageOf } from "../log";
import type { Message } from "../protocol";
import { folderFor } from "../sources";
import { Results } from "./results";
import { childrenOf, fileOf, findMocha, namesOf, type TestTree } from "./tree";

const POLL_MS = 200;
const KEPT_OUTPUT = 4000; // characters, to say why a file has failed

interface Program {
  program: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
}

type Write = (text: string) => void;

/** Leads to the exit code, unless the user has ended the session. */
async function debugToEnd(uri: vscode.Uri, program: Program, run: vscode.TestRun, write: Write) {
  const testRunId = randomUUID();
  const launch = { type: "glassjs", request: "launch", name: path.basename(uri.fsPath), testRunId };
  const isOurs = (session: vscode.DebugSession) => session.configuration.testRunId === testRunId;
  const listeners: vscode.Disposable[] = [];
  let exitCode: number | undefined;
  let isStopped = false;
  const track = (session: vscode.DebugSession): vscode.DebugAdapterTracker => {
    listeners.push(run.token.onCancellationRequested(() => vscode.debug.stopDebugging(session)));
    return {
      onWillReceiveMessage: ({ command }: Message) => (isStopped ||= command === "terminate"),
      onDidSendMessage({ event, body }: Message & { body?: { output?: string; exitCode?: number } }) {
        if (event === "output") {
          write(body?.output ?? "");
        } else if (event === "exited" && !isStopped) {
          exitCode = body?.exitCode;
        }
      },
    };
  };
  const ended = new Promise<void>((resolve) => {
    listeners.push(
      vscode.debug.onDidTerminateDebugSession((session) => isOurs(session) && resolve()),
      vscode.debug.registerDebugAdapterTrackerFactory("glassjs", {
        createDebugAdapterTracker: (session) => (isOurs(session) ? track(session) : undefined),
      }),
    );
  });
  try {
    const configuration = { ...launch, ...program, skipFiles: ["**/node_modules/**"] };
    if (await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(uri), configuration, { testRun: run })) {
      await ended;
    }
    return exitCode;
  } finally {
    vscode.Disposable.from(...listeners).dispose();
  }
}

export class TestRunner {
  constructor(
    private readonly tree: TestTree,
    private readonly engine: Engine,
    private readonly mochaReporter: string,
  ) {}

  addProfiles(): void {
    const { tree } = this;
    const { Run, Debug } = vscode.TestRunProfileKind;
    tree.controller.createRunProfile("Run with glassjs", Run, (request) => this.start(request, false), true);
    tree.controller.createRunProfile("Debug with glassjs", Debug, (request) => this.start(request, true), true);
  }

  private async start(request: vscode.TestRunRequest, debugs: boolean): Promise<void> {
    const run = this.tree.controller.createTestRun(request);
    const included = request.include ?? childrenOf(this.tree.controller.items);
    for (const file of new Set(included.map(fileOf))) {
      const namesIn = (items: readonly vscode.TestItem[]) => items.filter((each) => fileOf(each) === file).map(namesOf);
      const choice = { select: namesIn(included), exclude: namesIn(request.exclude ?? []) };
      try {
        if (file.uri && !run.token.isCancellationRequested && !request.exclude?.includes(file)) {
          await this.runFile(file, file.uri, choice, run, debugs);
        }
      } catch (error) {
        if (!(error instanceof vscode.CancellationError)) {
          run.errored(file, new vscode.TestMessage(messageOf(error)));
        }
      }
    }
    run.end();
  }

  private async runFile(file: vscode.TestItem, uri: vscode.Uri, choice: object, run: vscode.TestRun, debugs: boolean) {
    if (!vscode.workspace.isTrusted) {
      throw new Error("Trust the workspace to run its tests.");
    }
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "glassjs-test-"));
    const resultsPath = path.join(folder, "results.jsonl");
    const results = new Results(resultsPath, this.tree, run, file);
    const settings = { ...choice, results: resultsPath, file: uri.fsPath, reporter: "spec", timeouts: !debugs };
    const polling = setInterval(() => results.showNew(), POLL_MS);
    let output = "";
    const write = (text: string) => {
      output = (output + text).slice(-KEPT_OUTPUT);
      run.appendOutput(text.replace(/\r?\n/g, "\r\n"));
    };
    try {
      const program = { ...this.programFor(file, uri, debugs), env: { GLASSJS_TEST: JSON.stringify(settings) } };
      const exitCode = await (debugs ? debugToEnd(uri, program, run, write) : this.runPlainly(program, run, write));
      results.showNew();
      if (exitCode && !results.hasFailure) {
        throw new Error(`The file has ended with exit code ${exitCode}.\n\n${output}`);
      }
    } finally {
      clearInterval(polling);
      fs.rmSync(folder, { recursive: true, force: true });
    }
  }

  private async runPlainly({ program, args, cwd, env }: Program, run: vscode.TestRun, write: Write) {
    const options = { cwd, env: { ...process.env, ...env } };
    return runToEnd(await this.engine.require("glassjs"), ["run", program, ...args], options, run.token, write);
  }

  /** A test runs in the folder of its package, where `npm test` would run it and mocha finds its configuration. */
  private programFor(file: vscode.TestItem, uri: vscode.Uri, debugs: boolean): Omit<Program, "env"> {
    const cwd = packageFolder(path.dirname(uri.fsPath), folderFor(uri));
    if (this.tree.frameworks.get(file) === "node") {
      return { program: uri.fsPath, args: [], cwd };
    }
    const mocha = findMocha(path.dirname(uri.fsPath));
    if (!mocha) {
      throw new Error("mocha is not installed in this project.");
    }
    const options = ["--reporter", this.mochaReporter, "--no-parallel", ...(debugs ? ["--timeout", "0"] : [])];
    return { program: mocha, args: [...options, uri.fsPath], cwd };
  }
}

function packageFolder(folder: string, outermost: string): string {
  const isLast = folder === outermost || folder === path.dirname(folder);
  const isPackage = fs.existsSync(path.join(folder, "package.json"));
  return isLast || isPackage ? folder : packageFolder(path.dirname(folder), outermost);
}
