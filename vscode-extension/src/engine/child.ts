import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import * as path from "node:path";
import * as vscode from "vscode";
import { log, messageOf } from "../log";

const WINDOWS = process.platform === "win32";

/** Ends a child with all that it started: `venv` leaves its work to `ensurepip`, which would go on writing. */
function killTree({ pid }: ChildProcess): void {
  try {
    if (pid && WINDOWS) {
      const taskkill = path.join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
      spawn(taskkill, ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
    } else if (pid) {
      process.kill(-pid, "SIGKILL");
    }
  } catch (error) {
    log.warn(messageOf(error)); // it has just ended by itself
  }
}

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
  const ownGroup = { detached: !WINDOWS, windowsHide: true };
  const child = spawn(program, args, { ...options, ...ownGroup, stdio: ["ignore", "pipe", "pipe"] });
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", write);
  }
  const kill = () => killTree(child);
  const cancelling = token.onCancellationRequested(kill);
  process.once("exit", kill);
  const [code] = (await once(child, "close").finally(() => {
    cancelling.dispose();
    process.off("exit", kill);
  })) as [number | null];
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
