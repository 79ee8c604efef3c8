/** The glassjs in use: found, or installed with the user's consent. */
import * as path from "node:path";
import * as vscode from "vscode";
import { version } from "../../package.json";
import { log } from "../log";
import { cancellably } from "./child";
import { installWheel } from "./install";
import { type Command, executable, findConfigured, findGlassjs, findPythons, type Surroundings } from "./search";

const DECLINED = "installDeclined";

function surroundings(): Surroundings {
  return {
    folders: (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath),
    trusted: vscode.workspace.isTrusted,
    searchPath: process.env.PATH ?? "",
  };
}

export class Engine {
  private readonly installed = new vscode.EventEmitter<void>();
  readonly onDidInstall = this.installed.event;
  private readonly ownEnvironment: string;
  private installing?: Promise<void>;

  constructor(private readonly context: vscode.ExtensionContext) {
    this.ownEnvironment = path.join(context.globalStorageUri.fsPath, `glassjs-${version}`);
  }

  /** The path of a command, if glassjs is installed. A setting that leads nowhere is an error. */
  find(command: Command): string | undefined {
    const setting = vscode.workspace.getConfiguration("glassjs").get<string>("path");
    const folder = setting ? findConfigured(setting, surroundings()) : findGlassjs(surroundings(), this.ownEnvironment);
    if (setting && !folder) {
      const orTrust = vscode.workspace.isTrusted ? "" : ", or trust the workspace if it is there";
      throw new Error(`There is no glassjs at ${setting}. Correct or clear the setting glassjs.path${orTrust}.`);
    }
    return folder && executable(folder, command);
  }

  /** The same, for something that the user has asked for: it offers to install what is missing. */
  async require(command: Command): Promise<string> {
    await this.installing;
    if (!this.find(command)) {
      await this.offer();
    }
    const found = this.find(command);
    if (!found) {
      throw new vscode.CancellationError();
    }
    return found;
  }

  /** When a file is merely opened, someone who has said no is not asked again. */
  async offerUnlessDeclined(): Promise<void> {
    log.info("glassjs is not in the workspace's environment, on the PATH or in the extension's own environment");
    if (!this.context.globalState.get(DECLINED)) {
      await this.offer();
    }
  }

  private async offer(): Promise<void> {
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
    const pythons = findPythons(surroundings());
    await cancellably("Installing glassjs", (token) => installWheel(wheel, this.ownEnvironment, pythons, token));
    this.installed.fire();
  }
}
