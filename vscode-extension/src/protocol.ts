/** The servers' custom requests. docs/editors.md and docs/debugging.md define them. */

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Operand {
  kind: "register" | "slot" | "label" | "function";
  start: number;
  end: number;
  index: number;
  writes?: true;
  target?: number;
}

export interface Line {
  kind: "header" | "source" | "instruction" | "section" | "entry" | "blank";
  range?: Range;
  sourceLine?: number;
  function?: number;
  pc?: number;
  change?: "added" | "removed";
  passName?: string;
  meaning?: string;
  operands?: Operand[];
}

export interface FunctionInfo {
  index: number;
  name: string;
  range: Range;
  line?: number;
}

export interface Listing {
  goal?: string;
  text: string;
  lines: Line[];
  functions: FunctionInfo[];
  function?: number;
  folds: { start: number; end: number }[];
  passes?: string[];
}

export interface JitNote {
  kind: "hot" | "deoptimisation" | "types";
  function: number;
  pc?: number;
  range: Range;
  message: string;
  times: number;
}

/** What `glassjs run --jit-json` writes. Its lines count from 1. */
export interface JitRun {
  jit: { path: string; functions: { notes: { kind: JitNote["kind"]; message: string; line: number }[] }[] }[];
}

export interface Block {
  id: number;
  label: string;
  range: Range;
  instructions: { pc: number; text: string; range: Range }[];
}

export interface Edge {
  from: number;
  to: number;
  kind: "next" | "jump" | "taken" | "not-taken" | "throw";
  back: boolean;
}

export interface ControlFlow {
  function: FunctionInfo;
  blocks: Block[];
  edges: Edge[];
}

export interface DeclaredTest {
  name: string;
  range: Range;
  children: DeclaredTest[];
}

export interface DeclaredTests {
  framework: "node" | "mocha" | null;
  tests: DeclaredTest[];
}

/** As much of a message of the Debug Adapter Protocol as the extension reads. */
export interface Message {
  event?: string;
  command?: string;
  success?: boolean;
  arguments?: object;
  body?: { data?: { isBatch?: boolean } };
}

export interface FrameState {
  source: { path?: string };
  goal: string;
  function: number;
  pc: number;
  registers: string[];
  slots: string[];
}

/** What `glassjs run --profile-json` writes. A count is a pc and how often it ran. */
export interface Profile {
  files: { path: string; functions: { index: number; counts: [number, number][] }[] }[];
}
