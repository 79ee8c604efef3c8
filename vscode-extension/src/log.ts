import * as vscode from "vscode";

export const log = vscode.window.createOutputChannel("glassjs", { log: true });

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A notification turns `[text](target)` into a link, and a path or a program's words must not become one. */
function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

export async function reportFailure(message: string): Promise<void> {
  log.error(message);
  if (await vscode.window.showErrorMessage(withoutLinks(message), "Show Log")) {
    log.show();
  }
}
