/** The pipeline, in order. `id` is the stage's name in `glassjs/listing` and `glassjs dis`. */
export const STAGES = [
  { id: "tokens", label: "Tokens", description: "the words of the source" },
  { id: "ast", label: "AST", description: "its syntax tree" },
  { id: "scopes", label: "Scopes", description: "where each variable lives" },
  { id: "ir", label: "IR", description: "instructions with labels and unlimited temporaries" },
  { id: "passes", label: "Passes", description: "what each pass changed, as a diff" },
  { id: "optimised-ir", label: "Optimised IR", description: "the IR after the optimiser's passes" },
  { id: "bytecode", label: "Bytecode", description: "what runs, with its constants and handlers" },
  { id: "raw", label: "Raw", description: "the numbers, the patched jumps and the debugInfo" },
  { id: "python", label: "Python", description: "what the JIT translates hot bytecode to" },
  { id: "v8", label: "V8", description: "Ignition's bytecode for the same source, from your Node" },
] as const;

export type Stage = (typeof STAGES)[number]["id"];

export function isStage(value: unknown): value is Stage {
  return STAGES.some(({ id }) => id === value);
}

export function labelOf(stage: Stage): string {
  return STAGES.find(({ id }) => id === stage)?.label ?? stage;
}

export function dependsOnOptimiser(stage: Stage): boolean {
  return ["passes", "bytecode", "raw", "python"].includes(stage);
}
