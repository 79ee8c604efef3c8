/** Backpressure for the debug console, which draws slower than a program can print and would then answer Pause late. */
import * as vscode from "vscode";
import type { Message } from "../protocol";

/** A request of ours passes through the window, after the output before it, so it tells that the window has caught up. */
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
