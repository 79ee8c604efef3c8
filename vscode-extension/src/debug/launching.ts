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
  if ((configuration.program ?? "${file}") === "${file}") {
    const source = requireSource();
    return { cwd: folderFor(source), ...configuration, program: pathOf(source) };
  }
  return { cwd: folder?.uri.fsPath, ...configuration };
}

export function registerLaunching(engine: Engine): vscode.Disposable[] {
  return [
    vscode.debug.registerDebugConfigurationProvider("glassjs", { resolveDebugConfiguration: completed }),
    vscode.debug.registerDebugAdapterDescriptorFactory("glassjs", {
      async createDebugAdapterDescriptor({ configuration }) {
        return configuration.request === "attach"
          ? new vscode.DebugAdapterServer(Number(configuration.port), "127.0.0.1")
          : new vscode.DebugAdapterExecutable(await engine.require("glassjs-dap"));
      },
    }),
  ];
}

/** VS Code asks for this granularity only while its Disassembly view has the focus. */
export async function stepInstruction(request: "stepIn" | "stepBack"): Promise<void> {
  const item = vscode.debug.activeStackItem;
  if (item?.session.type === "glassjs") {
    await item.session.customRequest(request, { threadId: item.threadId, granularity: "instruction" });
  }
}
