/** The glassjs in use: found, or installed with the user's consent. */
import * as path from "node:path";
import * as vscode from "vscode";
import { version } from "../../package.json";
import { log, messageOf } from "../log";
import { cancellably } from "./child";
import { OwnEnvironment } from "./environments";
import { installWheel } from "./install";
import { type PythonApi, selectedInterpreters } from "./python-extension";
import { type Command, executable, findConfigured, findGlassjs, findPythons, type Surroundings } from "./search";

const DECLINED = "installDeclined";

/** Not in an untrusted workspace, since it runs the interpreters that it finds there. */
function activatePython(): Thenable<PythonApi<vscode.Uri>> | undefined {
  const extension = vscode.extensions.getExtension<PythonApi<vscode.Uri>>("ms-python.python");
  return vscode.workspace.isTrusted ? extension?.activate() : undefined;
}

async function surroundings(asksPython = true): Promise<Surroundings> {
  const folders = (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri);
  return {
    folders: folders.map((folder) => folder.fsPath),
    interpreters: asksPython ? await selectedInterpreters(activatePython(), folders) : [],
    trusted: vscode.workspace.isTrusted,
    searchPath: process.env.PATH ?? "",
  };
}

export class Engine {
  private readonly changed = new vscode.EventEmitter<void>();
  /** Another glassjs may be found now: one was installed, or another interpreter was selected. */
  readonly onDidChange = this.changed.event;
  private readonly ownEnvironment: OwnEnvironment;
  private installing?: Promise<void>;
  private hasOffered = false;

  constructor(private readonly context: vscode.ExtensionContext) {
    this.ownEnvironment = new OwnEnvironment(path.join(context.globalStorageUri.fsPath, `glassjs-${version}`));
    const follow = () => void this.followSelection().catch((error: unknown) => log.warn(messageOf(error)));
    context.subscriptions.push(vscode.workspace.onDidGrantWorkspaceTrust(follow));
    follow();
  }

  private async followSelection(): Promise<void> {
    const python = await activatePython();
    if (python) {
      this.context.subscriptions.push(python.environments.onDidChangeActiveEnvironmentPath(() => this.changed.fire()));
    }
  }

  /** The path of a command, if glassjs is installed. A setting that leads nowhere is an error. */
  async find(command: Command): Promise<string | undefined> {
    const setting = vscode.workspace.getConfiguration("glassjs").get<string>("path");
    const around = await surroundings(!setting);
    const folder = setting ? findConfigured(setting, around) : findGlassjs(around, this.ownEnvironment.folder);
    if (setting && !folder) {
      const orTrust = vscode.workspace.isTrusted ? "" : ", or trust the workspace if it is there";
      throw new Error(`There is no glassjs at ${setting}. Correct or clear the setting glassjs.path${orTrust}.`);
    }
    return folder && executable(folder, command);
  }

  /** The path of a command that the user has asked to run. Offers to install what is missing. */
  async require(command: Command): Promise<string> {
    await this.installing;
    if (!(await this.find(command))) {
      await this.offer();
    }
    const found = await this.find(command);
    if (!found) {
      throw new vscode.CancellationError();
    }
    return found;
  }

  /** When a file is merely opened, the offer is made once in a window, and never to someone who has said no. */
  async offerOnce(): Promise<void> {
    if (!this.hasOffered && !this.context.globalState.get(DECLINED)) {
      await this.offer();
    }
  }

  private async offer(): Promise<void> {
    this.hasOffered = true;
    log.info("glassjs is not in the workspace's environment, on the PATH or in the extension's own environment");
    const restricted = vscode.workspace.isTrusted ? "" : " A copy inside an untrusted workspace is not used.";
    const choice = await vscode.window.showInformationMessage(
      `glassjs was not found.${restricted} Install it for this extension alone? pip will download its dependencies.`,
      "Install",
      "Set Path",
      "No",
    );
    if (choice === "Install") {
      await this.install();
    } else if (choice === "Set Path") {
      await vscode.commands.executeCommand("workbench.action.openSettings", "glassjs.path");
    } else if (choice === "No") {
      await this.context.globalState.update(DECLINED, true);
    }
  }

  install(): Promise<void> {
    this.installing ??= this.installOnce().finally(() => (this.installing = undefined));
    return this.installing;
  }

  private async installOnce(): Promise<void> {
    const wheel = this.context.asAbsolutePath(`dist/glassjs-${version}-py3-none-any.whl`);
    const pythons = findPythons(await surroundings());
    await cancellably("Installing glassjs", (token) => installWheel(wheel, this.ownEnvironment, pythons, token));
    this.changed.fire();
  }
}
