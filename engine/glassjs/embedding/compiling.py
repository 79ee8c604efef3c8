"""`glassjs.compile`: compiling source once, for any number of contexts to run."""

from __future__ import annotations

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.compiler.pipeline import Compilation
from glassjs.embedding.errors import syntax_error
from glassjs.host.limits.heap_size import BYTES_PER_SOURCE_CHARACTER
from glassjs.runtime.agent import reserve
from glassjs.syntax.diagnostic import CompileError
from glassjs.syntax.goal import Goal
from glassjs.syntax.options import options_for_name
from glassjs.syntax.source import Source


def compile(source: str, filename: str = "<eval>", *, module: bool = False) -> ProgramArtifact:
    """Compile a classic script or a module, for any number of contexts to run. A syntax error is a `JSError`.

    A filename that ends in `.ts` or `.mts` makes it TypeScript, and one in `.jsx` or `.tsx` allows JSX.
    """
    try:
        return compile_limited(source_of(source, filename), Goal.MODULE if module else Goal.SCRIPT)
    except CompileError as failure:
        raise syntax_error(failure) from None


def source_of(text: str, filename: str) -> Source:
    if not isinstance(text, str):
        raise TypeError(f"The source must be a str, not {type(text).__name__}")
    return Source(text.removeprefix("\ufeff"), str(filename))


def compile_limited(source: Source, goal: Goal) -> ProgramArtifact:
    """Compile under the limits of the running context, if there is one."""
    reserve(BYTES_PER_SOURCE_CHARACTER * len(source.text))
    return Compilation(source, goal, options=options_for_name(source.name)).checked()
