"""AsyncFunction (ECMA-262, "AsyncFunction Objects")."""

from glassjs.builtins.function.kinds import declare_function_kind

declare_function_kind("AsyncFunction", "async function")
