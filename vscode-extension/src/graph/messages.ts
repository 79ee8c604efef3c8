/** The messages between the extension and the web view of the graph. */
import type { ControlFlow, Range } from "../protocol";

export type ToView =
  | { kind: "graph"; graph: ControlFlow; title: string }
  | { kind: "notice"; text: string }
  | { kind: "marks"; cursor: Range; pc?: number };

export type FromView = { kind: "ready" } | { kind: "reveal"; range: Range };
