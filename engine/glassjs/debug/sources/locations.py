"""Source locations: the one conversion between offsets in a script and the user's documents, lines and columns."""

from __future__ import annotations

import os

from glassjs.bytecode.debug_info import Position
from glassjs.compiler.goals import compile_file
from glassjs.debug.reports import DebuggerError, Document, Location
from glassjs.debug.sources.edits import line_map
from glassjs.debug.sources.scripts import CodeLocation, Script, Scripts, canonical
from glassjs.debug.sources.source_maps import OriginalFile
from glassjs.record import record
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source, SourceError
from glassjs.syntax.source_map import link_map
from glassjs.syntax.source_map_link import read_regular_file
from glassjs.text import from_units, to_units


@record
class SourceRange:
    """A range of offsets in a script's own text, or in an original file that its source map leads to."""

    script: Script
    start: int
    end: int
    original: Source | None = None


class NewLine(DebuggerError):
    def __init__(self) -> None:
        super().__init__("This line differs from the code that is running; if it was edited, restart")


def position_at(code_location: CodeLocation) -> Position:
    return code_location.code.debug.position(code_location.pc)


class Locations:
    def __init__(self, scripts: Scripts) -> None:
        self._scripts = scripts
        self._spellings: dict[str, str] = {}
        self.goals: dict[str, Goal] = {}  # of the files for which Node's rules are overridden

    def remember(self, path: str) -> str:
        """A file is reported as the user has spelt it, or an editor would open it a second time."""
        known = canonical(path)
        self._spellings[known] = os.path.abspath(path)
        if self._scripts.are_recorded:
            self._scripts.offer_copy(path)
        return known

    def use_recording(self) -> None:
        """From now on, sources are shown from a recording, unless the user has opened a file with the same text."""
        self._scripts.clear()
        self._scripts.are_recorded = True
        for path in self._spellings.values():
            self._scripts.offer_copy(path)

    def _is_only_recorded(self, source: Source) -> bool:
        return self._scripts.are_recorded and not self._scripts.has_copy(source)

    # From the engine to the user

    def document(self, script: Script) -> Document:
        name = script.artifact.source.name if script.is_file else script.artifact.source.url
        if script.path is None or self._is_only_recorded(script.artifact.source):
            title = f"eval-{script.reference}.js" if name == "<anonymous>" else name
            return Document(title, None, script.reference, script.is_skipped)
        path = self._spellings.get(script.path, name if script.is_file and os.path.isabs(name) else script.path)
        return Document(os.path.basename(path), path, 0, script.is_skipped)

    def documents(self, script: Script) -> list[Document]:
        """A script's own document, and those of the original files in its source map."""
        return [self.document(script), *(self._original(script, file) for file in script.originals.values())]

    def _original(self, script: Script, file: OriginalFile) -> Document:
        name = file.source.name
        is_skipped = script.is_skipped or self._scripts.skips(file)
        if self._is_only_recorded(file.source):
            return Document(name, None, file.reference, is_skipped)
        path = file.path and self._spellings.get(file.path, name if os.path.isabs(name) else file.path)
        return Document(os.path.basename(path or name), path, 0 if path else file.reference, is_skipped)

    def locate(self, script: Script, start: int, end: int, follows_map: bool = True) -> Location:
        source = script.artifact.source
        if follows_map and script.originals:
            source, start, end = source.original(start, max(start, end))
        file = script.originals.get(source)
        document = self.document(script) if file is None else self._original(script, file)
        (line, column), (end_line, end_column) = source.position(start), source.position(max(start, end))
        if (lines := line_map(source, document.path)) is not None:
            line, end_line = lines.to_disk(line), lines.to_disk(end_line)
        return Location(document, line, column, end_line, end_column)

    def of_stop(self, code_location: CodeLocation, has_started: bool = False) -> Location:
        """The range to highlight: before a statement, the whole statement; otherwise the instruction's expression,
        which for a call starts at the call's own position.
        """
        position = position_at(code_location)
        if has_started or (
            position.statement is None and code_location.code.instruction_at(code_location.pc).opcode.calls
        ):
            return self.locate(code_location.script, position.point, position.end)
        return self.locate(code_location.script, *(position.statement or (position.start, position.end)))

    def of_breakpoint(self, code_location: CodeLocation, document: Document | None = None) -> Location:
        """A breakpoint that was set in generated code is reported there, and not through the source map."""
        position = position_at(code_location)
        follows_map = document is None or _original_of(document, code_location.script) is not None
        return self.locate(code_location.script, *(position.statement or (position.point, position.end)), follows_map)

    # From the user to the engine

    def text(self, document: Document) -> str:
        script = self.scripts_of(document)[0]
        return (_original_of(document, script) or script.artifact.source).text

    def shows(self, document: Document, script: Script) -> bool:
        if _original_of(document, script) is not None:
            return True
        if document.reference or document.path is None:
            return script.reference == document.reference
        return script.path == canonical(document.path)

    def scripts_of(self, document: Document) -> list[Script]:
        """The loaded scripts for a document; or if there are none, the file compiled as it is now."""
        path = self.remember(document.path) if document.path and not document.reference else None
        found = [
            script
            for script in self._scripts.all()
            if (script.path == path and script.is_loaded if path else script.reference == document.reference)
            or (script.is_loaded and _original_of(document, script) is not None)
        ]
        if not found and (document.path is None or path is None):
            raise DebuggerError(f"There is no source with the reference {document.reference}")
        return found or [self.preview(document.path or "")]

    def preview(self, path: str) -> Script:
        try:
            source = Source.read(os.path.realpath(path))
            link_map(source, read_regular_file, lambda message: None)  # the run will say what is wrong with it
            compilation = compile_file(source, self.goals.get(canonical(path)))
        except SourceError as error:
            raise DebuggerError(str(error)) from None
        error_found = next((each for each in compilation.diagnostics if each.severity == "error"), None)
        if error_found is not None:
            line, _ = compilation.source.position(error_found.start)
            raise DebuggerError(f"The file has a syntax error on line {line}: {error_found.message}")
        return self._scripts.add(compilation.artifact)

    def source_range(
        self, document: Document, script: Script, line: int, column: int | None, end_line: int, end_column: int | None
    ) -> SourceRange:
        """With no columns, the range covers whole lines. They are those of the file as it is now."""
        original = _original_of(document, script)
        source = original or script.artifact.source
        if (lines := line_map(source, None if document.reference else document.path)) is not None:
            if line == end_line and lines.to_running(line) is None:
                raise NewLine
            line, end_line = (lines.to_running(each) or lines.next_running(each) for each in (line, end_line))
        return SourceRange(script, _offset(source, line, column or 1), _offset(source, end_line, end_column), original)


def _original_of(document: Document, script: Script) -> Source | None:
    """The document's source, if the script was generated from that document."""
    if not script.originals:
        return None
    files = script.originals.values()
    if document.reference:
        return next((file.source for file in files if file.reference == document.reference), None)
    path = canonical(document.path or "")
    return next((file.source for file in files if file.path == path), None)


def _offset(source: Source, line: int, column: int | None) -> int:
    if line > len(source.line_starts):
        return len(source.text) + 1
    start, end = source.line_span(max(line, 1) - 1)
    if column is None:
        return end
    return start + len(from_units(to_units(source.text[start:end])[: max(column, 1) - 1]))
