import { spawn } from "node:child_process";
import { once } from "node:events";
import * as vscode from "vscode";
import { log } from "../log";

/** Runs a program to its end, with its output in the log, and gives its exit code. */
export function runLogged(
  program: string,
  args: string[],
  cwd: string,
  token: vscode.CancellationToken,
): Promise<number | null> {
  return runToEnd(program, args, { cwd }, token, (text) => log.info(text.trimEnd()));
}

export async function runToEnd(
  program: string,
  args: string[],
  options: { cwd: string; env?: NodeJS.ProcessEnv },
  token: vscode.CancellationToken,
  write: (text: string) => void,
): Promise<number | null> {
  log.info([program, ...args].join(" "));
  const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"], windowsHide: true });
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", write);
  }
  const cancelling = token.onCancellationRequested(() => child.kill());
  const [code] = (await once(child, "close").finally(() => void cancelling.dispose())) as [number | null];
  if (token.isCancellationRequested) {
    throw new vscode.CancellationError();
  }
  return code;
}

/** Shows a notification with a Cancel button for as long as the work takes. */
export function cancellably<T>(title: string, work: (token: vscode.CancellationToken) => Promise<T>): Thenable<T> {
  const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, (_progress, token) => work(token));
}
