/** How often each instruction of a file ran, from `glassjs run --profile-json`. */
import type * as vscode from "vscode";
import type { Engine } from "../engine/engine";
import type { Profile } from "../protocol";
import { realPath } from "../sources";
import { runForReport } from "./running";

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
  const report = await runForReport(engine, source, "--profile-json", "Counting instructions");
  try {
    return new Counts(report.read() as Profile, source.fsPath);
  } finally {
    report.dispose();
  }
}
