"""`glassjs.compile`: compiling source once, for any number of contexts to run."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.cache.programs import load_source
from glassjs.embedding.errors import syntax_error
from glassjs.limits import BYTES_PER_SOURCE_CHARACTER
from glassjs.recursion import in_one_chunk
from glassjs.runtime.agent import reserve
from glassjs.syntax.diagnostic import CompileError
from glassjs.syntax.goal import Goal
from glassjs.syntax.options import options_for_name
from glassjs.syntax.source import Source

if TYPE_CHECKING:
    from glassjs.cache.store import CodeCache

# A short text compiles as quickly as it is stored. A context's first few are cached, which may spare it importing the
# compiler; a stream of them is not.
_SNIPPET_LENGTH = 500
_CACHED_SNIPPETS = 16

# A service evaluates the same few short texts for each request, so the process keeps the latest for all its contexts.
REMEMBERED_LENGTH = 2000
REMEMBERED_SOURCES = 64


def compile(source: str, filename: str = "<eval>", *, module: bool = False) -> ProgramArtifact:
    """Compile a classic script or a module, for any number of contexts to run. A syntax error is a `JSError`.

    A filename that ends in `.ts` or `.mts` makes it TypeScript, and one in `.jsx` or `.tsx` allows JSX.
    """
    from glassjs.cache.store import Entry

    try:
        artifact = in_one_chunk(compile_limited, source_of(source, filename), Goal.MODULE if module else Goal.SCRIPT)
    except CompileError as failure:
        raise syntax_error(failure) from None
    artifact.cache_entry = Entry()  # through which the contexts share the JIT's work
    return artifact


def source_of(text: str, filename: str) -> Source:
    if not isinstance(text, str):
        raise TypeError(f"The source must be a str, not {type(text).__name__}")
    return Source(text.removeprefix("\ufeff"), str(filename))


@lru_cache(REMEMBERED_SOURCES)
def remembered_script(text: str, filename: str) -> ProgramArtifact:
    return compile_limited(Source(text, filename), Goal.SCRIPT)


def compile_limited(source: Source, goal: Goal, cache: CodeCache | None = None) -> ProgramArtifact:
    """Compile under the limits of the running context, if there is one."""
    reserve(BYTES_PER_SOURCE_CHARACTER * len(source.text))
    if cache is not None and len(source.text) < _SNIPPET_LENGTH:
        cache.snippets += 1
        if cache.snippets > _CACHED_SNIPPETS:
            cache = None
    return load_source(cache, source, goal, options_for_name(source.name))
