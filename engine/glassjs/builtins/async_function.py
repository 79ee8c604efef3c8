"""AsyncFunction (ECMA-262, "AsyncFunction Objects")."""

from glassjs.builtins.function_kinds import declare_function_kind

declare_function_kind("AsyncFunction", "async function")
