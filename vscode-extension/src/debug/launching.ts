/** Debug configurations, and the adapter that serves each. */
import * as vscode from "vscode";
import type { Engine } from "../engine/engine";
import { folderFor, nameOf, pathOf, requireSource } from "../sources";

const LAUNCH = { type: "glassjs", request: "launch", name: "glassjs: current file" };

export async function launchFile(source: vscode.Uri, noDebug: boolean): Promise<void> {
  const configuration = { ...LAUNCH, name: nameOf(source), program: pathOf(source) };
  await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(source), configuration, { noDebug });
}

/** F5 with no launch.json gives an empty configuration. VS Code's own `${file}` fails where a listing has the focus. */
function completed(folder: vscode.WorkspaceFolder | undefined, given: vscode.DebugConfiguration) {
  const configuration: vscode.DebugConfiguration = { ...LAUNCH, ...given };
  if (configuration.request !== "launch") {
    return configuration;
  }
  const active = vscode.window.activeTextEditor?.document.uri;
  if (!configuration.program || (configuration.program === "${file}" && active?.scheme !== "file")) {
    const source = requireSource();
    return { cwd: folderFor(source), ...configuration, program: pathOf(source) };
  }
  return { cwd: folder?.uri.fsPath, ...configuration };
}

/** A listener's port and token are new at each run, unless its program chooses them. */
async function withAddress(_folder: unknown, configuration: vscode.DebugConfiguration) {
  if (configuration.request !== "attach") {
    return configuration;
  }
  const valueOf = async (name: string) =>
    (configuration[name] as string | number | undefined) ??
    (await vscode.window.showInputBox({ prompt: `The ${name} from glassjs_dap.listen`, ignoreFocusOut: true }))?.trim();
  const port = await valueOf("port");
  const token = port && (await valueOf("token"));
  return token ? { ...configuration, port: Number(port), token } : undefined;
}

export function registerLaunching(engine: Engine): vscode.Disposable[] {
  return [
    vscode.debug.registerDebugConfigurationProvider("glassjs", {
      resolveDebugConfiguration: completed,
      resolveDebugConfigurationWithSubstitutedVariables: withAddress,
    }),
    vscode.debug.registerDebugAdapterDescriptorFactory("glassjs", {
      createDebugAdapterDescriptor: async () => new vscode.DebugAdapterExecutable(await engine.require("glassjs-dap")),
    }),
  ];
}
