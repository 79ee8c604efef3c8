/** Stepping by instruction, which VS Code itself asks for only while its Disassembly view has the focus. */
import * as vscode from "vscode";
import type { Message } from "../protocol";

const COMMANDS = { stepIn: "workbench.action.debug.stepInto", stepBack: "workbench.action.debug.stepBack" };

const wanted: string[] = []; // several, while the key is held down

/**
 * Runs VS Code's own command, and adds the granularity to the request on its way to the adapter.
 * After a request of ours, VS Code would not know of the step, and would go on showing the reason for the last stop.
 */
export async function stepInstruction(request: keyof typeof COMMANDS): Promise<void> {
  wanted.push(request);
  try {
    await vscode.commands.executeCommand(COMMANDS[request]);
  } finally {
    wanted.shift();
  }
}

export function registerStepping(): vscode.Disposable {
  const tracker = {
    onWillReceiveMessage(message: Message) {
      if (wanted.includes(message.command ?? "")) {
        message.arguments = { ...message.arguments, granularity: "instruction" };
      }
    },
  };
  return vscode.debug.registerDebugAdapterTrackerFactory("glassjs", { createDebugAdapterTracker: () => tracker });
}
