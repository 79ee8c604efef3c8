/** How often each instruction of a file ran, from `glassjs run --profile-json`. */
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { cancellably, runLogged } from "../engine/child";
import type { Engine } from "../engine/engine";
import { reportFailure } from "../log";
import type { Profile } from "../protocol";
import { folderFor, nameOf, pathOf, realPath } from "../sources";

export class Counts {
  private readonly byFunction = new Map<number | undefined, Map<number | undefined, number>>();
  readonly highest: number;

  constructor(profile: Profile, file: string) {
    const functions = profile.files.find((each) => realPath(each.path) === realPath(file))?.functions ?? [];
    functions.forEach(({ index, counts }) => this.byFunction.set(index, new Map(counts)));
    this.highest = functions.flatMap(({ counts }) => counts).reduce((most, [, count]) => Math.max(most, count), 0);
  }

  at(functionIndex?: number, pc?: number): number {
    return this.byFunction.get(functionIndex)?.get(pc) ?? 0;
  }
}

/** Saves the file and runs it. */
export async function countInstructions(engine: Engine, source: vscode.Uri): Promise<Counts> {
  if (!vscode.workspace.isTrusted) {
    throw new Error("Counting runs the file. Trust the workspace first.");
  }
  const [file, name, glassjs] = [pathOf(source), nameOf(source), await engine.require("glassjs")];
  const document = await vscode.workspace.openTextDocument(source);
  if (document.isDirty && !(await document.save())) {
    throw new vscode.CancellationError();
  }
  const { version } = document;
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "glassjs-"));
  const report = path.join(scratch, "profile.json");
  try {
    const args = ["run", "--profile-json", report, file];
    const run = (token: vscode.CancellationToken) => runLogged(glassjs, args, folderFor(source), token);
    const code = await cancellably("Counting instructions", run);
    if (!fs.existsSync(report)) {
      throw new Error(`${name} did not run. The log says why.`);
    }
    if (document.version !== version) {
      throw new Error(`${name} was edited while it ran. Count again.`);
    }
    if (code !== 0) {
      void reportFailure(`${name} ended with exit code ${String(code)}. The counts are of what ran until then.`);
    }
    return new Counts(JSON.parse(fs.readFileSync(report, "utf8")) as Profile, file);
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}
