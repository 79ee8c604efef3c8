/** Installs the wheel that the extension carries. */
import * as fs from "node:fs/promises";
import * as path from "node:path";
import type * as vscode from "vscode";
import { runLogged } from "./child";
import { executable, scriptsOf } from "./search";

const IS_SUITABLE = "import sys, ensurepip; sys.exit(sys.version_info < (3, 11))";

export async function installWheel(
  wheel: string,
  environment: string,
  pythons: string[],
  token: vscode.CancellationToken,
): Promise<void> {
  const storage = path.dirname(environment);
  await fs.mkdir(storage, { recursive: true });
  // -I keeps the current folder off Python's module path.
  const succeeds = async (python: string, ...args: string[]) =>
    (await runLogged(python, ["-I", ...args], storage, token)) === 0;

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
  try {
    if (!(await succeeds(python, "-m", "venv", "--clear", environment))) {
      throw new Error(`Python could not make an environment in ${storage}. The log says why.`);
    }
    if (!(await succeeds(executable(scriptsOf(environment), "python"), ...pipInstall))) {
      throw new Error("pip could not install glassjs. Check that it can reach your package index, and try again.");
    }
  } catch (error) {
    await fs.rm(environment, { recursive: true, force: true });
    throw error;
  }
}
