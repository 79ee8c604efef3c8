/** Runs a file for a report on it. A run that the user cancels reports what it did until then. */
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { cancellably, runLogged } from "../engine/child";
import type { Engine } from "../engine/engine";
import { reportFailure } from "../log";
import { documentOf, folderFor, nameOf, pathOf } from "../sources";

/** The JSON file that a run wrote, in a folder of its own. */
export class Report {
  private readonly folder = fs.mkdtempSync(path.join(os.tmpdir(), "glassjs-"));
  readonly path = path.join(this.folder, "report.json");
  readonly stopFile = path.join(this.folder, "stop");

  read(): unknown {
    return JSON.parse(fs.readFileSync(this.path, "utf8"));
  }

  dispose(): void {
    fs.rmSync(this.folder, { recursive: true, force: true });
  }
}

/** Cancelling asks the program to stop, as Ctrl+C does. Cancelling that too kills it. */
async function stoppably<T>(title: string, stopFile: string, run: (killed: vscode.CancellationToken) => Promise<T>) {
  const killing = new vscode.CancellationTokenSource();
  const running = run(killing.token);
  const waitForEnd = (token: vscode.CancellationToken) => {
    token.onCancellationRequested(() => killing.cancel());
    return Promise.allSettled([running]);
  };
  return cancellably(title, (token) => {
    token.onCancellationRequested(() => {
      fs.writeFileSync(stopFile, "");
      void cancellably("Waiting for the program to stop", waitForEnd);
    });
    return running;
  });
}

/** Saves the file and runs it. `option` is that of `glassjs run` which writes the report. */
export async function runForReport(engine: Engine, source: vscode.Uri, option: string, title: string): Promise<Report> {
  if (!vscode.workspace.isTrusted) {
    throw new Error("This runs the file. Trust the workspace first.");
  }
  const [file, name, glassjs] = [pathOf(source), nameOf(source), await engine.require("glassjs")];
  const document = await documentOf(source);
  if (document.isDirty && !(await document.save())) {
    throw new vscode.CancellationError();
  }
  const [{ version }, report] = [document, new Report()];
  try {
    const args = ["run", option, report.path, "--stop-when", report.stopFile, file];
    const code = await stoppably(title, report.stopFile, (token) => runLogged(glassjs, args, folderFor(source), token));
    if (!fs.existsSync(report.path)) {
      throw fs.existsSync(report.stopFile)
        ? new vscode.CancellationError()
        : new Error(`${name} did not run. The log says why.`);
    }
    if (document.version !== version) {
      throw new Error(`${name} was edited while it ran. Run it again.`);
    }
    if (code !== 0 && !fs.existsSync(report.stopFile)) {
      void reportFailure(`${name} ended with exit code ${String(code)}. You see what it did until then.`);
    }
    return report;
  } catch (error) {
    report.dispose();
    throw error;
  }
}
