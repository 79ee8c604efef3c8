import * as vscode from "vscode";
import { launchFile, registerLaunching } from "./debug/launching";
import { registerOutputPacing } from "./debug/output";
import { Pauses } from "./debug/pauses";
import { registerPythonDebugging } from "./debug/python";
import { registerStepping, stepInstruction } from "./debug/stepping";
import { Engine } from "./engine/engine";
import { countInstructions } from "./explorer/counts";
import { Explorer } from "./explorer/explorer";
import { registerReading } from "./explorer/reading";
import type { Stage } from "./explorer/stages";
import { GraphPanel } from "./graph/panel";
import { LanguageServer } from "./language-server";
import { log, messageOf, reportFailure } from "./log";
import type { Position } from "./protocol";
import { isSource, LISTING_SCHEME, requireSource, sourceUri } from "./sources";
import { TestRunner } from "./testing/running";
import { TestTree } from "./testing/tree";

let server: LanguageServer | undefined;

async function reporting(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof vscode.CancellationError)) {
      void reportFailure(messageOf(error));
    }
  }
}

/** Menus pass a URI, and lenses and links its text. Keys and the palette pass nothing. */
function sourceFrom(argument: unknown): vscode.Uri {
  const uri = typeof argument === "string" ? vscode.Uri.parse(argument) : argument;
  const isText = uri instanceof vscode.Uri && ["file", "untitled", LISTING_SCHEME].includes(uri.scheme);
  return isText ? sourceUri(uri) : requireSource();
}

function registerCommands(commands: Record<string, (target: unknown, detail: never) => unknown>): vscode.Disposable[] {
  return Object.entries(commands).map(([name, run]) =>
    vscode.commands.registerCommand(`glassjs.${name}`, (target: unknown, detail: never) =>
      reporting(() => run(target, detail)),
    ),
  );
}

function keepRunning(server: LanguageServer, engine: Engine): vscode.Disposable[] {
  const restart = () => reporting(() => server.restart());
  void reporting(async () => {
    if (!(await server.restart()) && vscode.workspace.textDocuments.some(isSource)) {
      await engine.offerUnlessDeclined();
    }
  });
  return [
    engine.onDidChange(restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("glassjs.path")) {
        await restart();
      } else if (change.affectsConfiguration("glassjs")) {
        await server.sendSettings();
      }
    }),
  ];
}

export function activate(context: vscode.ExtensionContext): void {
  const engine = new Engine(context);
  const languageServer = (server = new LanguageServer(engine));
  const pauses = new Pauses();
  const explorer = new Explorer(languageServer, pauses);
  const graph = new GraphPanel(vscode.Uri.joinPath(context.extensionUri, "dist"), languageServer, explorer, pauses);
  const tests = new TestTree(languageServer);
  new TestRunner(tests, engine, context.asAbsolutePath("mocha-reporter.cjs")).addProfiles();
  context.subscriptions.push(
    ...tests.subscriptions,
    ...keepRunning(languageServer, engine),
    ...pauses.subscriptions,
    ...explorer.subscriptions,
    ...graph.subscriptions,
    ...registerReading(explorer, context.asAbsolutePath("dist/opcodes.json")),
    ...registerLaunching(engine),
    registerPythonDebugging(),
    registerStepping(),
    registerOutputPacing(),
    ...registerCommands({
      showBytecode: (target, place: Position | object | undefined) =>
        explorer.show(sourceFrom(target), place && "line" in place ? place : undefined),
      switchStage: (target, stage: Stage | object | undefined) =>
        explorer.switchStage(sourceFrom(target), typeof stage === "string" ? stage : undefined),
      toggleOptimiser: (target) => explorer.toggleOptimiser(sourceFrom(target)),
      toggleCounts: (target) => explorer.toggleCounts(sourceFrom(target), (file) => countInstructions(engine, file)),
      showGraph: (target) => graph.show(sourceFrom(target)),
      runFile: (target) => launchFile(sourceFrom(target), true),
      debugFile: (target) => launchFile(sourceFrom(target), false),
      stepInstruction: () => stepInstruction("stepIn"),
      stepBackInstruction: () => stepInstruction("stepBack"),
      install: () => engine.install(),
      restart: async () => (await languageServer.restart()) || engine.require("glassjs-lsp"),
      showLog: () => log.show(),
    }),
  );
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
