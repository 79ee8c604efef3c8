/** Installs the wheel that the extension carries. */
import * as os from "node:os";
import * as vscode from "vscode";
import { log, messageOf } from "../log";
import { runLogged } from "./child";
import type { OwnEnvironment } from "./environments";
import { executable, scriptsOf } from "./search";

const IS_SUITABLE = "import sys, ensurepip; sys.exit(sys.version_info < (3, 11))";

export async function installWheel(
  wheel: string,
  environment: OwnEnvironment,
  pythons: string[],
  token: vscode.CancellationToken,
): Promise<void> {
  async function succeeds(python: string, ...args: string[]): Promise<boolean> {
    try {
      // -I keeps the current folder off Python's module path.
      return (await runLogged(python, ["-I", ...args], os.homedir(), token)) === 0;
    } catch (error) {
      if (error instanceof vscode.CancellationError) {
        throw error;
      }
      log.warn(messageOf(error));
      return false;
    }
  }

  async function suitablePython(): Promise<string> {
    for (const python of pythons) {
      if (await succeeds(python, "-c", IS_SUITABLE)) {
        return python;
      }
    }
    throw new Error("glassjs needs Python 3.11 or later, with its venv module. Put one on the PATH and try again.");
  }

  const python = await suitablePython();
  const pipInstall = ["-m", "pip", "install", "--disable-pip-version-check", "--no-input", "--no-compile", wheel];
  await environment.replace(async (folder) => {
    if (!(await succeeds(python, "-m", "venv", folder))) {
      throw new Error(`Python could not make an environment in ${folder}. The log says why.`);
    }
    if (!(await succeeds(executable(scriptsOf(folder), "python"), ...pipInstall))) {
      throw new Error("pip could not install glassjs. Check that it can reach your package index, and try again.");
    }
  });
}
