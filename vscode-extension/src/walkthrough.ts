/** The walkthrough's sample, and the ticks of its steps. */
import * as fs from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import { bringIntoSight } from "./sources";

type Step = "sample" | "hover" | "bytecode" | "v8" | "passes" | "graph" | "jit" | "debug";

/** A step is ticked when its result is there, not when its button is pressed. */
export function completeStep(step: Step): void {
  void vscode.commands.executeCommand("setContext", `glassjs.done.${step}`, true);
}

/** The sample is a copy in the extension's storage: it can be edited and run, and no project gains a file. */
export async function openSample(context: vscode.ExtensionContext): Promise<void> {
  const copy = path.join(context.globalStorageUri.fsPath, "sample.js");
  if (!fs.existsSync(copy)) {
    fs.mkdirSync(path.dirname(copy), { recursive: true });
    fs.writeFileSync(copy, fs.readFileSync(context.asAbsolutePath("walkthrough/sample.js")));
  }
  await bringIntoSight(vscode.Uri.file(copy));
  completeStep("sample");
}

export function registerWalkthrough(): vscode.Disposable {
  return vscode.debug.onDidStartDebugSession(({ type }) => type === "glassjs" && completeStep("debug"));
}
