import * as vscode from "vscode";

export const log = vscode.window.createOutputChannel("glassjs", { log: true });

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A notification turns `[text](target)` into a link, and a path or a program's words must not become one. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

/** A picker turns `$(name)` into an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([\w-]+(~\w+)?\)/g, "\\$&");
}

export async function reportFailure(message: string): Promise<void> {
  log.error(message);
  if (await vscode.window.showErrorMessage(withoutLinks(message), "Show Log")) {
    log.show();
  }
}
