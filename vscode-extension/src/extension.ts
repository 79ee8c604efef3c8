import * as vscode from "vscode";
import { launchFile, registerLaunching } from "./debug/launching";
import { registerOutputPacing } from "./debug/output";
import { Pauses } from "./debug/pauses";
import { registerPythonDebugging } from "./debug/python";
import { registerStepping, stepInstruction } from "./debug/stepping";
import { Engine } from "./engine/engine";
import { registerStatus } from "./engine/status";
import { ExplorerCommands, type Target } from "./explorer/commands";
import { Explorer } from "./explorer/explorer";
import { registerFileSystem } from "./explorer/file-system";
import { JitDecisions } from "./explorer/jit";
import { registerOptimiser } from "./explorer/optimiser";
import { isPane } from "./explorer/options";
import { registerReading } from "./explorer/reading";
import { registerRenames } from "./explorer/renames";
import { isStage } from "./explorer/stages";
import { GraphPanel } from "./graph/panel";
import { LanguageServer } from "./language-server";
import { log, messageOf, reportFailure } from "./log";
import { Past } from "./past/past";
import type { Position } from "./protocol";
import { LISTING_SCHEME, NO_SOURCE, requireSource, sourceUri } from "./sources";
import { TestRunner } from "./testing/running";
import { TestTree } from "./testing/tree";
import { openSample, registerWalkthrough } from "./walkthrough";

let server: LanguageServer | undefined;

async function offerSample(): Promise<void> {
  if (await vscode.window.showInformationMessage(NO_SOURCE, "Open the Sample")) {
    await vscode.commands.executeCommand("glassjs.openSample");
  }
}

async function reporting(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (messageOf(error) === NO_SOURCE) {
      void offerSample();
    } else if (!(error instanceof vscode.CancellationError)) {
      void reportFailure(messageOf(error));
    }
  }
}

/** Menus pass a URI, and lenses and links its text. Keys and the palette pass nothing. */
function sourceFrom(argument: unknown): vscode.Uri {
  const uri = typeof argument === "string" ? vscode.Uri.parse(argument) : argument;
  const isText = uri instanceof vscode.Uri && ["file", "untitled", LISTING_SCHEME].includes(uri.scheme);
  return (isText ? sourceUri(uri) : undefined) ?? requireSource();
}

function targetFrom(argument: unknown): Target {
  const pane = argument ?? vscode.window.activeTextEditor?.document.uri;
  return { source: sourceFrom(argument), pane: pane instanceof vscode.Uri && isPane(pane) ? pane : undefined };
}

function registerCommands(commands: Record<string, (target: unknown, detail: never) => unknown>): vscode.Disposable[] {
  return Object.entries(commands).map(([name, run]) =>
    vscode.commands.registerCommand(`glassjs.${name}`, (target: unknown, detail: never) =>
      reporting(() => run(target, detail)),
    ),
  );
}

function keepRunning(server: LanguageServer, engine: Engine): { dispose(): unknown }[] {
  const restart = () => reporting(() => server.restart());
  void restart();
  return [
    ...registerStatus(server, () => void reporting(() => engine.offerOnce())),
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
  const jit = new JitDecisions(languageServer);
  const explorer = new Explorer(languageServer, pauses, jit);
  const panes = new ExplorerCommands(explorer, languageServer, engine, jit);
  const graph = new GraphPanel(vscode.Uri.joinPath(context.extensionUri, "dist"), languageServer, explorer, pauses);
  const past = new Past();
  const tests = new TestTree(languageServer);
  new TestRunner(tests, engine, context.asAbsolutePath("mocha-reporter.cjs")).addProfiles();
  context.subscriptions.push(
    ...tests.subscriptions,
    ...keepRunning(languageServer, engine),
    ...pauses.subscriptions,
    ...explorer.subscriptions,
    ...jit.subscriptions,
    ...graph.subscriptions,
    ...past.subscriptions,
    ...registerFileSystem(explorer),
    ...registerRenames(),
    ...registerOptimiser(languageServer),
    registerWalkthrough(),
    ...registerReading(explorer, context.asAbsolutePath("dist/opcodes.json")),
    ...registerLaunching(engine),
    registerPythonDebugging(),
    registerStepping(),
    registerOutputPacing(),
    ...registerCommands({
      ...past.commands,
      showBytecode: (target, place: Position | object | undefined) =>
        panes.showBytecode(targetFrom(target), place && "line" in place ? place : undefined),
      switchStage: (target, stage: unknown) =>
        panes.switchStage(targetFrom(target), isStage(stage) ? stage : undefined),
      addPane: (target) => panes.addPane(targetFrom(target)),
      showV8: (target) => panes.addPane(targetFrom(target), "v8"),
      showPass: (target) => panes.showPass(targetFrom(target)),
      compare: (target) => panes.compare(targetFrom(target)),
      toggleOptimiser: (target) => panes.toggleOptimiser(targetFrom(target)),
      toggleOneFunction: (target) => panes.toggleOneFunction(targetFrom(target)),
      toggleFollowing: (target) => panes.toggleFollowing(targetFrom(target)),
      toggleCounts: (target) => panes.toggleCounts(targetFrom(target)),
      toggleJit: (target) => panes.toggleJit(targetFrom(target)),
      listJit: () => jit.list(),
      openSample: () => openSample(context),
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
