/** Starts `glassjs-lsp`, and keeps it in step with the settings. */
import * as os from "node:os";
import * as vscode from "vscode";
import {
  LanguageClient,
  type LanguageClientOptions,
  LSPErrorCodes,
  ResponseError,
  State,
} from "vscode-languageclient/node";
import type { Engine } from "./engine/engine";
import { log, messageOf } from "./log";
import { documentOf, SOURCE_SELECTOR } from "./sources";
import { completeStep } from "./walkthrough";

const FEATURES = ["diagnostics", "hover", "codeLens", "codeActions", "inlayHints", "inlineValues"];
const SHOW_BYTECODE = "glassjs.showBytecode";

function serverSettings(optimised: boolean): Record<string, unknown> {
  const configuration = vscode.workspace.getConfiguration("glassjs");
  return {
    ...Object.fromEntries(FEATURES.map((name) => [name, configuration.get(name)])),
    navigation: false, // VS Code has its own for these languages
    optimised,
    trusted: vscode.workspace.isTrusted,
    showBytecodeCommand: SHOW_BYTECODE,
  };
}

/** The link is the only trusted part of a hover, and holds nothing of the source's text. */
function bytecodeLink(document: vscode.TextDocument, { line, character }: vscode.Position): vscode.MarkdownString {
  const args = encodeURIComponent(JSON.stringify([document.uri.toString(), { line, character }]));
  const link = new vscode.MarkdownString(`[Show Bytecode](<command:${SHOW_BYTECODE}?${args}>)`);
  link.isTrusted = { enabledCommands: [SHOW_BYTECODE] };
  return link;
}

function clientOptions(settings: () => unknown): LanguageClientOptions {
  return {
    documentSelector: SOURCE_SELECTOR,
    outputChannel: log,
    initializationOptions: settings,
    initializationFailedHandler: () => false,
    middleware: {
      async provideHover(document, position, token, next) {
        const hover = await next(document, position, token);
        if (hover) {
          completeStep("hover");
        }
        return hover && new vscode.Hover([...hover.contents, bytecodeLink(document, position)], hover.range);
      },
      provideInlineValues: (document, range, context, token, next) =>
        vscode.debug.activeDebugSession?.type === "glassjs" ? next(document, range, context, token) : undefined,
    },
  };
}

export class LanguageServer {
  private readonly started = new vscode.EventEmitter<void>();
  readonly onDidStart = this.started.event;
  private readonly stateChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeState = this.stateChanged.event;
  state: "starting" | "running" | "missing" | "failed" = "starting";
  private optimised = true;
  private client: Promise<LanguageClient | undefined> = Promise.resolve(undefined);

  constructor(private readonly engine: Engine) {}

  /** Says whether there was a glassjs to start. Restarts take turns. */
  async restart(): Promise<boolean> {
    this.enter("starting");
    const starting = this.stop().then(() => this.start());
    this.client = starting.catch(() => this.enter("failed"));
    const client = await starting;
    this.enter(client ? "running" : "missing");
    if (client) {
      this.started.fire();
    }
    return client !== undefined;
  }

  private enter(state: LanguageServer["state"]): undefined {
    this.state = state;
    this.stateChanged.fire();
  }

  private async start(): Promise<LanguageClient | undefined> {
    const command = await this.engine.find("glassjs-lsp");
    if (!command) {
      return undefined;
    }
    log.info(`Starting ${command}`);
    // Not in the workspace, where a launcher such as pyenv's would obey the workspace's files.
    const server = { command, options: { cwd: os.homedir() } };
    const options = clientOptions(() => serverSettings(this.optimised));
    const client = new LanguageClient("glassjs", "glassjs", server, options);
    await client.start().catch((error: unknown) => {
      log.error(messageOf(error));
      throw new Error(`${command} did not start. Install glassjs again, or name another in the setting glassjs.path.`);
    });
    // The client starts a server that has crashed again, but only a few times.
    client.onDidChangeState(({ newState }) => {
      if (this.state !== "starting") {
        this.enter(newState === State.Stopped ? "failed" : "running");
      }
    });
    return client;
  }

  async stop(): Promise<void> {
    const client = await this.client;
    await client?.dispose().catch((error: unknown) => log.warn(messageOf(error)));
  }

  async sendSettings(): Promise<void> {
    const client = await this.client;
    await client?.sendNotification("workspace/didChangeConfiguration", { settings: serverSettings(this.optimised) });
  }

  /** For hovers and lenses. */
  async setOptimised(optimised: boolean): Promise<void> {
    if (optimised !== this.optimised) {
      this.optimised = optimised;
      await this.sendSettings();
    }
  }

  /** For a command of the user's: installs glassjs or starts it again if need be. */
  async ensureRunning(): Promise<void> {
    await this.engine.require("glassjs-lsp");
    if (!(await this.client)?.isRunning()) {
      await this.restart();
    }
  }

  /** A custom request about a document. The answer is undefined if an edit overtook it. */
  async ask<Answer>(method: string, source: vscode.Uri, params: object): Promise<Answer | undefined> {
    if (!(await this.client)) {
      throw new Error('glassjs is not running. Run "glassjs: Restart Language Server".');
    }
    const document = await documentOf(source);
    const { version } = document;
    const answer = await this.askIfRunning<Answer>(method, source, params);
    return document.version === version ? answer : undefined;
  }

  /** The same for work in the background, which opens no document and has no answer without a server. */
  async askIfRunning<Answer>(method: string, source: vscode.Uri, params: object = {}): Promise<Answer | undefined> {
    const client = await this.client;
    try {
      return await client?.sendRequest<Answer>(method, { textDocument: { uri: source.toString() }, ...params });
    } catch (error) {
      if (error instanceof ResponseError && error.code === LSPErrorCodes.ContentModified) {
        return undefined;
      }
      throw error;
    }
  }
}
