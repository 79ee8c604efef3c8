"""Requests for sources and their disassembly."""

from __future__ import annotations

from glassjs_dap.arguments import Arguments
from glassjs_dap.session import Handlers, Session
from glassjs_dap.wire import Json


def loaded_sources(session: Session, arguments: Arguments) -> Json:
    return {"sources": [session.dialect.source(document) for document in session.debugger.documents()]}


def source(session: Session, arguments: Arguments) -> Json:
    return {"content": session.debugger.text(session.dialect.document(arguments)), "mimeType": "text/javascript"}


def disassemble(session: Session, arguments: Arguments) -> Json:
    rows = session.debugger.disassemble(
        arguments.address("memoryReference"),
        arguments.maybe("instructionOffset", int) or 0,
        arguments.amount("instructionCount"),
    )
    return {"instructions": [session.dialect.instruction(row) for row in rows]}


HANDLERS: Handlers = {"loadedSources": loaded_sources, "source": source, "disassemble": disassemble}
