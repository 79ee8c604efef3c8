/** The Python half of a run under both debuggers. An adapter cannot open another debugger's session, so we do. */
import * as vscode from "vscode";
import { log, messageOf } from "../log";

interface Manifest {
  contributes?: { debuggers?: { type: string }[] };
}

function hasDebugger(type: string): boolean {
  const manifests = vscode.extensions.all.map((extension) => extension.packageJSON as Manifest);
  return manifests.some(({ contributes }) => contributes?.debuggers?.some((each) => each.type === type));
}

async function start(parentSession: vscode.DebugSession, configuration: vscode.DebugConfiguration): Promise<boolean> {
  try {
    const options = { parentSession, consoleMode: vscode.DebugConsoleMode.MergeWithParent };
    return await vscode.debug.startDebugging(parentSession.workspaceFolder, configuration, options);
  } catch (error) {
    log.error(messageOf(error));
    return false;
  }
}

export function registerPythonDebugging(): vscode.Disposable {
  return vscode.debug.onDidReceiveDebugSessionCustomEvent(async ({ session, event, body }) => {
    if (session.type !== "glassjs" || event !== "glassjs/startPythonDebugger") {
      return;
    }
    const { configuration } = body as { configuration: vscode.DebugConfiguration };
    const isInstalled = hasDebugger(configuration.type);
    if (!isInstalled || !(await start(session, configuration))) {
      const why = isInstalled ? "The Python debugger did not start." : "For Python too, install ms-python.debugpy.";
      void vscode.window.showWarningMessage(`Only the JavaScript is being debugged. ${why}`);
      await session.customRequest("glassjs/skipPythonDebugger");
    }
  });
}
