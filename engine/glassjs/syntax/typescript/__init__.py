"""TypeScript, erased while it is parsed so that positions stay exact. Types are skipped and never checked.

The grammar calls in here through `Parser.ts`, which is None for JavaScript, so these modules are loaded only for
TypeScript. The result behaves like the output of tsc for a current target.
"""
