"""The script table: the compiled sources that the debugger knows, and the addresses of their instructions."""

from __future__ import annotations

import os
import unicodedata
from collections import defaultdict, deque
from contextlib import suppress
from functools import lru_cache
from itertools import count
from threading import RLock
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakSet
from zlib import crc32

from glassjs.bytecode.artifact import FunctionCode, ProgramArtifact
from glassjs.bytecode.file.contents import StoredSource
from glassjs.bytecode.merged_statements import mark_merged_statements
from glassjs.debug.sources.skip_files import SkipList
from glassjs.debug.sources.source_maps import OriginalFile, link_inline_map, original_files, project_file
from glassjs.runtime.stack import CallSite
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source, SourceError
from glassjs.vm.closures import LoadedProgram
from glassjs.vm.frames import Frame

# An address is a script's number, a function's index and a pc.
_PC_BITS, _FUNCTION_BITS, _SCRIPT_BITS = 22, 18, 13
_MOST_EVALS = 1000  # a program may evaluate code without end; a forgotten script is added again when needed


def canonical(path: str) -> str:
    """One spelling for all the ways to name a file."""
    return unicodedata.normalize("NFC", os.path.normcase(os.path.realpath(path)))


def _is_on_disk(source: Source) -> bool:
    """The file may hold something else if the source was stored, or is a string that a host has given a name."""
    try:
        is_sure = os.path.isabs(source.name) and not isinstance(source, StoredSource)
        is_file = os.path.isfile(source.name)
        return is_file and (is_sure or Source.read(source.name).text.splitlines() == source.text.splitlines())
    except SourceError:
        return False


class Script:
    """A source, however often it is compiled and loaded."""

    def __init__(self, artifact: ProgramArtifact, number: int, reference: int, is_file: bool) -> None:
        self.artifact = artifact
        self.number = number
        self.reference = reference
        self.is_file = is_file
        self.path: str | None = None  # canonical: of its own file, or of the one that its `sourceURL` names
        self.originals: dict[Source, OriginalFile] = {}  # what its source map leads to
        self.programs: WeakSet[LoadedProgram] = WeakSet()
        self.is_loaded = False  # otherwise it was compiled only to place breakpoints
        self.is_skipped = False


class CodeLocation(NamedTuple):
    """One instruction."""

    script: Script
    function: int
    pc: int

    @property
    def code(self) -> FunctionCode:
        return self.script.artifact.code(self.function)

    @property
    def address(self) -> int:
        return (self.script.number << _FUNCTION_BITS | self.function) << _PC_BITS | self.pc


class Scripts:
    def __init__(self, lock: RLock) -> None:
        self._lock = lock
        self.skip_list = SkipList([])
        self.entry: str | None = None  # the canonical path of the file that the debugger has launched
        # The sources come from a recording. No path that it names is ever looked at: it may be anything.
        self.are_recorded = False
        self._copies: dict[tuple[str, str], str] = {}  # the user's own files, by base name and text
        self._by_source: dict[tuple[str, str, Goal, bool], Script] = {}
        self._by_number: dict[int, Script] = {}
        self._by_program: WeakKeyDictionary[LoadedProgram, Script] = WeakKeyDictionary()
        self._evals: deque[Script] = deque()
        self._references = count(1)
        self._original_references: defaultdict[str, int] = defaultdict(self._references.__next__)  # by name

    def all(self) -> list[Script]:
        return list(self._by_source.values())

    def identity(self, name: str) -> str:
        """What `entry` would be for the source of that name."""
        return name if self.are_recorded else canonical(name)

    def is_entry(self, script: Script) -> bool:
        return (script.artifact.source.name if self.are_recorded else script.path) == self.entry

    def offer_copy(self, path: str) -> None:
        """A file that the user has opened stands for each recorded source with its base name and its text."""
        with suppress(SourceError):
            self._copies[_likeness(Source.read(path))] = canonical(path)
        for script in self.all():
            self._find_copies(script)

    def has_copy(self, source: Source) -> bool:
        return _likeness(source) in self._copies

    def _find_copies(self, script: Script) -> None:
        source = script.artifact.source
        script.path = self._copies.get(_likeness(source), source.name) if script.is_file else None
        for original in source.map.originals if source.map else ():
            if (text := original.source) is not None:
                path = self._copies.get(_likeness(text), text.name)
                reference = self._original_references[text.name]
                script.originals[text] = OriginalFile(text, path, reference, original.is_ignored)

    def skip(self, patterns: list[str]) -> None:
        self.skip_list = SkipList(patterns)
        for script in self.all():
            script.is_skipped = self.skip_list.covers(script.path or script.artifact.source.url)

    def skips(self, file: OriginalFile) -> bool:
        return self.skip_list.covers(file.path or file.source.name, file.is_ignored)

    def add(self, artifact: ProgramArtifact) -> Script:
        mark_merged_statements(artifact)
        key = _key(artifact)
        script = self._by_source.get(key)
        if script is None:
            is_file = os.path.isabs(artifact.source.name) if self.are_recorded else _is_on_disk(artifact.source)
            script = self._by_source[key] = Script(
                artifact, self._free_number(artifact), next(self._references), is_file
            )
            self._find_files(script)
            script.is_skipped = self.skip_list.covers(script.path or artifact.source.url)
            self._by_number[script.number] = script
            if not script.is_file:
                self._evals.append(script)
                if len(self._evals) > _MOST_EVALS:
                    self._forget(self._evals.popleft())
        return script

    def _find_files(self, script: Script) -> None:
        source = script.artifact.source
        if self.are_recorded:
            link_inline_map(source, lambda path: None)
            self._find_copies(script)
            return
        script.path = canonical(source.name) if script.is_file else None
        folders = [os.path.dirname(path) for path in (script.path, self.entry) if path] + [os.path.abspath(os.curdir)]
        if not script.is_file:
            link_inline_map(source)
        if not script.is_file and source.map is None and source.url != source.name:
            path = project_file(source.url, source, folders)
            script.path = path and canonical(path)
        script.originals = original_files(source, folders, canonical, self._original_references.__getitem__)

    def of(self, program: LoadedProgram) -> Script:
        script = self._by_program.get(program)
        if script is None:
            with self._lock:
                script = self._by_program[program] = self.add(program.artifact)
                script.programs.add(program)
        return script

    def code_location(self, frame: Frame | CallSite, pc: int) -> CodeLocation:
        return CodeLocation(self.of(frame.loaded.program), frame.loaded.info.index, pc)

    def is_visible(self, frame: Frame | CallSite) -> bool:
        """Whether a step may end in this frame."""
        loaded = frame.loaded
        if loaded is None or loaded.artifact.is_builtin or self.of(loaded.program).is_skipped:
            return False
        source_map = loaded.artifact.source.map
        if source_map is None or not source_map.originals:
            return True
        position = loaded.code.debug.position(frame.pc)
        origin = source_map.origin(position.statement[0] if position.statement else position.start)
        if origin is None:
            return False  # a transpiler's own code
        original = origin.original
        file = original.source and self.of(loaded.program).originals.get(original.source)
        return not (self.skips(file) if file else self.skip_list.covers(original.name, original.is_ignored))

    def at(self, address: int) -> CodeLocation | None:
        """Decode an address. The pc is not checked to be the start of an instruction."""
        script = self._by_number.get(address >> _FUNCTION_BITS + _PC_BITS)
        function, pc = divmod(address % (1 << _FUNCTION_BITS + _PC_BITS), 1 << _PC_BITS)
        return CodeLocation(script, function, pc) if script and function < len(script.artifact.functions) else None

    def clear(self) -> None:
        for table in (self._by_source, self._by_number, self._by_program, self._evals, self._copies):
            table.clear()

    def _forget(self, script: Script) -> None:
        del self._by_source[_key(script.artifact)], self._by_number[script.number]

    def _free_number(self, artifact: ProgramArtifact) -> int:
        """A hash of the name and the text: an editor keeps instructions by their address, also across a restart."""
        seed = artifact.source.name + artifact.source.text
        first = crc32(seed.encode(errors="replace")) % ((1 << _SCRIPT_BITS) - 1) + 1
        return next(number for number in count(first) if number not in self._by_number)


@lru_cache(maxsize=1024)
def _likeness(source: Source) -> tuple[str, str]:
    return os.path.basename(source.name), source.text.replace("\r\n", "\n")


def _key(artifact: ProgramArtifact) -> tuple[str, str, Goal, bool]:
    """Another release may have compiled a stored source, to other instructions."""
    return artifact.source.name, artifact.source.text, artifact.goal, isinstance(artifact.source, StoredSource)
