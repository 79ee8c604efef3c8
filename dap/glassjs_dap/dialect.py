"""Conversion of the debugger's reports to DAP objects, in the client's conventions for lines, columns and paths."""

from __future__ import annotations

from pathlib import Path

from glassjs.debug import Breakpoint, DebuggerError, DisassemblyRow, Document, Location, Scope, StackEntry, Variable
from glassjs.file_urls import InvalidFileURL, path_of_url
from glassjs_dap.arguments import Arguments
from glassjs_dap.wire import Json

_PADDING: Json = {"address": "-1", "instruction": "", "presentationHint": "invalid"}
_SCOPE_HINTS = {"locals": "locals", "registers": "registers"}
_MOST_INDEXED = 2**31 - 1


def present(**fields: object) -> Json:
    """The fields whose values are not empty."""
    return {name: value for name, value in fields.items() if value}


class Dialect:
    def __init__(self, client: Arguments) -> None:
        self._line_shift = 0 if client.flag("linesStartAt1", True) else 1
        self._column_shift = 0 if client.flag("columnsStartAt1", True) else 1
        self._uses_uris = client.text("pathFormat") == "uri"
        self.shows_progress = client.flag("supportsProgressReporting")
        self.has_terminals = client.flag("supportsRunInTerminalRequest")

    # From the client

    def path(self, text: str) -> str:
        try:
            path = path_of_url(text) if text.startswith("file:") else text
        except InvalidFileURL as error:
            raise DebuggerError(f"{text}: {error}") from None
        if "\0" in path:
            raise DebuggerError("A path cannot hold a null character")
        return path

    def document(self, arguments: Arguments) -> Document:
        source = arguments.part("source")
        path, reference = source.text("path"), source.amount("sourceReference") or arguments.amount("sourceReference")
        if not path and not reference:
            raise DebuggerError('"source" needs a path or a sourceReference')
        return Document(source.text("name"), self.path(path) or None, reference)

    def line(self, arguments: Arguments, name: str = "line") -> int:
        return arguments.need(name, int) + self._line_shift

    def column(self, arguments: Arguments, name: str = "column") -> int | None:
        given = arguments.maybe(name, int)
        return None if given is None else given + self._column_shift

    # To the client

    def source(self, document: Document) -> Json:
        path = Path(document.path).as_uri() if document.path and self._uses_uris else document.path
        hint = document.is_skipped and "deemphasize"
        return present(name=document.name, path=path, sourceReference=document.reference, presentationHint=hint)

    def line_of(self, line: int) -> int:
        return line - self._line_shift

    def column_of(self, column: int) -> int:
        return column - self._column_shift

    def start(self, location: Location) -> Json:
        return {"line": self.line_of(location.line), "column": self.column_of(location.column)}

    def span(self, location: Location) -> Json:
        end = {"endLine": location.end_line - self._line_shift, "endColumn": self.column_of(location.end_column)}
        return self.start(location) | end

    def place(self, location: Location | None) -> Json:
        return {} if location is None else {"source": self.source(location.document), **self.start(location)}

    def breakpoint(self, set_one: Breakpoint) -> Json:
        address = (
            set_one.reason == "instruction breakpoint"
            and set_one.code_locations
            and hex(set_one.code_locations[0].address)
        )
        optional = present(message=set_one.message, instructionReference=address)
        return {"id": set_one.id, "verified": set_one.is_verified, **optional, **self.place(set_one.location)}

    def frame(self, entry: StackEntry) -> Json:
        if entry.location is None:
            return {"id": entry.id, "name": entry.name, "line": 0, "column": 0, "presentationHint": "label"}
        return {
            "id": entry.id,
            "name": entry.name,
            "source": self.source(entry.location.document),
            **self.span(entry.location),
            "instructionPointerReference": hex(entry.address),
            "canRestart": entry.can_restart,
        }

    def instruction(self, row: DisassemblyRow | None) -> Json:
        """No `instructionBytes`, which push the text out of view, and no `endLine`, which prints whole functions."""
        if row is None:
            return _PADDING
        return {
            "address": hex(row.address),
            "instruction": row.text,
            "symbol": f"{row.function}:{row.label}" if row.label else row.function,
            "location": self.source(row.location.document),
            **self.start(row.location),
        }


def scope(shown: Scope) -> Json:
    hint = present(presentationHint=_SCOPE_HINTS.get(shown.kind))
    return {"name": shown.name, "variablesReference": shown.handle, "expensive": shown.kind == "global", **hint}


def value(shown: Variable, text_field: str) -> Json:
    optional = present(type=shown.type, indexedVariables=min(shown.indexed, _MOST_INDEXED))
    return {text_field: shown.text, "variablesReference": shown.handle, **optional}


def variable(shown: Variable) -> Json:
    hint = present(lazy=shown.is_lazy, attributes=shown.is_read_only and ["readOnly"])
    return {
        "name": shown.name,
        **value(shown, "value"),
        **present(evaluateName=shown.expression, presentationHint=hint),
    }
