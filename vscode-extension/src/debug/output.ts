/** Backpressure for the debug console, which draws slower than a program can print and would then answer Pause late. */
import * as vscode from "vscode";
import type { Message } from "../protocol";

/** Our request passes through the window after the earlier output, so its arrival shows that the window is current. */
export function registerOutputPacing(): vscode.Disposable {
  return vscode.debug.registerDebugAdapterTrackerFactory("glassjs", {
    createDebugAdapterTracker: (session) => ({
      onWillReceiveMessage(message: Message) {
        if (message.command === "initialize") {
          message.arguments = { ...message.arguments, supportsOutputShown: true };
        }
      },
      onDidSendMessage({ event, body }: Message) {
        if (event === "output" && body?.data?.isBatch) {
          setTimeout(() => void session.customRequest("glassjs/outputShown").then(undefined, () => undefined));
        }
      },
    }),
  });
}
