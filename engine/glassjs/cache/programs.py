"""Artifacts for running: from the cache a function at a time, and from the compiler where the cache has nothing.

The compiler is imported only then, so a run that finds everything never loads it.
"""

from __future__ import annotations

import marshal
from collections.abc import Callable
from itertools import starmap
from typing import TYPE_CHECKING, TypeAlias

from glassjs.bytecode.artifact import FunctionCode, FunctionInfo, ProgramArtifact
from glassjs.cache.packing import pack, pack_code, pack_info, unpack, unpack_code
from glassjs.collector import loading
from glassjs.syntax.file_types import extension_of, is_declaration_file
from glassjs.syntax.goal import Goal
from glassjs.syntax.options import STANDARD, SourceOptions
from glassjs.syntax.source import Source

if TYPE_CHECKING:
    from glassjs.cache.store import CodeCache, Entry
    from glassjs.compiler.pipeline import Compilation

Compile: TypeAlias = "Callable[[bool], Compilation]"  # is told whether it should preparse

PREPARSED_LENGTH = 2_000_000  # characters; below it, to parse functions twice costs more than to keep their trees
_PREPARSED_AFTER_A_MISS = 50_000  # few functions will be needed, and the outlines serve every later miss

_PROGRAM = "program"  # the item of an entry that has all but the functions' code, which is under their indices
_OUTLINES = "outlines"  # of a preparsed source, marshalled once more, as only a missing function needs them


def load_source(
    cache: CodeCache | None, source: Source, goal: Goal, options: SourceOptions = STANDARD, *, is_builtin: bool = False
) -> ProgramArtifact:
    """The artifact of `Compilation`. Raises `CompileError`."""

    def compile_(preparse: bool) -> Compilation:
        from glassjs.compiler.pipeline import Compilation

        return Compilation(source, goal, options=options, is_builtin=is_builtin, preparse=preparse)

    return load_entry(_entry(cache, source, options, "source", goal, is_builtin), source, options, compile_)


def load_file(cache: CodeCache | None, source: Source, goal: Goal | None, options: SourceOptions) -> ProgramArtifact:
    """The artifact of `compile_file`, which detects the goal. Raises `CompileError`."""

    def compile_(preparse: bool) -> Compilation:
        from glassjs.compiler.goals import compile_file

        return compile_file(source, goal, options=options, preparse=preparse)

    return load_entry(_entry(cache, source, options, "file", goal), source, options, compile_)


def _entry(cache: CodeCache | None, source: Source, options: SourceOptions, *recipe: object) -> Entry | None:
    """Of the source's name, the key has only as much as the code depends on."""
    if cache is None:
        return None
    name = source.name if options.jsx_development else (extension_of(source.name), is_declaration_file(source.name))
    return cache.entry(source.text, (*recipe, *options, name))


@loading
def load_entry(
    entry: Entry | None,
    source: Source,
    options: SourceOptions,
    compile_: Compile,
) -> ProgramArtifact:
    """The artifact that `compile_` gives for the source and the options. The entry must be for just that."""
    preparse = len(source.text) >= PREPARSED_LENGTH
    if entry is None:
        return compile_(preparse).checked()
    if _PROGRAM in entry.items:
        return _CachedProgram(entry, source, options, compile_).artifact
    compilation = compile_(preparse)
    compiled = compilation.checked()
    _keep_outlines(entry, compilation)
    rows = [*map(pack_info, compiled.functions)]
    entry.add(_PROGRAM, (compiled.goal.value, rows, pack(compiled.module), compiled.is_builtin))
    return _CachedProgram(entry, source, options, compile_, compiled).artifact


def _keep_outlines(entry: Entry, compilation: Compilation) -> None:
    if compilation.outlines:
        entry.add(_OUTLINES, marshal.dumps(compilation.outlines))


class _CachedProgram:
    def __init__(
        self,
        entry: Entry,
        source: Source,
        options: SourceOptions,
        compile_: Compile,
        compiled: ProgramArtifact | None = None,
    ) -> None:
        self.entry = entry
        self.options = options
        self.compile = compile_
        self.build = compiled and compiled.build
        goal, rows, module, is_builtin = entry.items[_PROGRAM]
        functions = compiled.functions if compiled else [*starmap(FunctionInfo, rows)]
        self.artifact = ProgramArtifact(source, Goal(goal), functions, self._code, unpack(module), is_builtin)
        self.artifact.cache_entry = entry

    def _code(self, index: int) -> FunctionCode:
        if index in self.entry.items:
            return unpack_code(self.artifact.functions[index], self.entry.items[index])
        self.build = self.build or self._compiler()
        code = self.build(index)
        code.info = self.artifact.functions[index]
        self.entry.add(index, pack_code(code))
        return code

    def _compiler(self) -> Callable[[int], FunctionCode]:
        if _OUTLINES not in self.entry.items:
            compilation = self.compile(len(self.artifact.source.text) >= _PREPARSED_AFTER_A_MISS)
            _keep_outlines(self.entry, compilation)
            return compilation.artifact.build
        from glassjs.compiler.reparse import Reparser

        artifact, outlines = self.artifact, marshal.loads(self.entry.items[_OUTLINES])
        return Reparser(artifact.source, artifact.goal, self.options, artifact.functions, outlines).build
