/** The pipeline, in order. `id` is the stage's name in `glassjs/listing` and `glassjs dis`. */
export const STAGES = [
  { id: "tokens", label: "Tokens", description: "the words of the source" },
  { id: "ast", label: "AST", description: "its syntax tree" },
  { id: "scopes", label: "Scopes", description: "where each variable lives" },
  { id: "ir", label: "IR", description: "instructions with labels and unlimited temporaries" },
  { id: "optimised-ir", label: "Optimised IR", description: "the same after the optimiser's passes" },
  { id: "bytecode", label: "Bytecode", description: "what runs, with its constants and handlers" },
  { id: "raw", label: "Raw", description: "the numbers, the patched jumps and the debugInfo" },
  { id: "python", label: "Python", description: "what hot bytecode is translated to" },
] as const;

export type Stage = (typeof STAGES)[number]["id"];
