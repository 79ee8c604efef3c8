"""The one conversion between offsets in a script and the documents, lines and columns that the user sees."""

from __future__ import annotations

import os

from glassjs.bytecode.debug_info import Position
from glassjs.compiler.goals import compile_file
from glassjs.debug.reports import Document, Location, Refusal
from glassjs.debug.scripts import Script, Scripts, Spot, canonical
from glassjs.record import record
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source, SourceError
from glassjs.text import from_units, to_units


@record
class Stretch:
    """A part of a script, in offsets."""

    script: Script
    start: int
    end: int


def position_at(spot: Spot) -> Position:
    return spot.code.debug.position(spot.pc)


class Places:
    def __init__(self, scripts: Scripts) -> None:
        self._scripts = scripts
        self._spellings: dict[str, str] = {}
        self.goals: dict[str, Goal] = {}  # of the files for which Node's rules are overridden

    def remember(self, path: str) -> str:
        """A file is reported as the user has spelt it, or an editor would open it a second time."""
        known = canonical(path)
        self._spellings[known] = os.path.abspath(path)
        return known

    # From the engine to the user

    def document(self, script: Script) -> Document:
        name = script.artifact.source.name
        if script.path is None:
            title = f"eval-{script.reference}.js" if name == "<anonymous>" else name
            return Document(title, None, script.reference, script.is_skipped)
        path = self._spellings.get(script.path, name)
        return Document(os.path.basename(path), path, 0, script.is_skipped)

    def locate(self, script: Script, start: int, end: int) -> Location:
        source = script.artifact.source
        return Location(self.document(script), *source.position(start), *source.position(max(start, end)))

    def of_stop(self, spot: Spot, has_started: bool = False) -> Location:
        """Before a statement, all of it. Otherwise the instruction's expression; once it runs, from its very point."""
        position = position_at(spot)
        if has_started:
            return self.locate(spot.script, position.point, position.end)
        return self.locate(spot.script, *(position.statement or (position.start, position.end)))

    def of_breakpoint(self, spot: Spot) -> Location:
        return self.of_stop(spot, has_started=position_at(spot).statement is None)

    # From the user to the engine

    def text(self, document: Document) -> str:
        return self.scripts_of(document)[0].artifact.source.text

    def shows(self, document: Document, script: Script) -> bool:
        if document.reference or document.path is None:
            return script.reference == document.reference
        return script.path == canonical(document.path)

    def scripts_of(self, document: Document) -> list[Script]:
        """Those that the program has loaded; or if there are none, the file as it is now."""
        path = self.remember(document.path) if document.path and not document.reference else None
        found = [
            script
            for script in self._scripts.all()
            if (script.path == path and script.is_loaded if path else script.reference == document.reference)
        ]
        if not found and (document.path is None or path is None):
            raise Refusal(f"There is no source with the reference {document.reference}")
        return found or [self.preview(document.path or "")]

    def preview(self, path: str) -> Script:
        try:
            compilation = compile_file(Source.read(os.path.realpath(path)), self.goals.get(canonical(path)))
        except SourceError as error:
            raise Refusal(str(error)) from None
        error_found = next((each for each in compilation.diagnostics if each.severity == "error"), None)
        if error_found is not None:
            line, _ = compilation.source.position(error_found.start)
            raise Refusal(f"The file has a syntax error on line {line}: {error_found.message}")
        return self._scripts.add(compilation.artifact)

    def stretch(self, script: Script, line: int, column: int | None, end_line: int, end_column: int | None) -> Stretch:
        """With no columns, whole lines."""
        source = script.artifact.source
        return Stretch(script, _offset(source, line, column or 1), _offset(source, end_line, end_column))


def _offset(source: Source, line: int, column: int | None) -> int:
    if line > len(source.line_starts):
        return len(source.text) + 1
    start, end = source.line_span(max(line, 1) - 1)
    if column is None:
        return end
    return start + len(from_units(to_units(source.text[start:end])[: max(column, 1) - 1]))
