"""The language server's dispatch of requests and notifications to their handlers."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event
from typing import Any, BinaryIO, TypeAlias

from lsprotocol import types
from pygls.io_ import StdinAsyncReader, StdoutWriter, run_async
from pygls.lsp.server import LanguageServer

from glassjs import __version__
from glassjs.standard_streams import is_closed_pipe
from glassjs_lsp import explorer, features
from glassjs_lsp.declared_tests import tests_in, tests_on_disk
from glassjs_lsp.documents import TOO_LARGE, Document, Query, path_of
from glassjs_lsp.parent_process import exit_with
from glassjs_lsp.protocol import (
    CONTROL_FLOW,
    JIT_REPORT,
    LISTING,
    TESTS,
    ExplorerParams,
    Protocol,
    failure,
    invalid_params,
)
from glassjs_lsp.settings import OPEN_LISTING, Settings
from glassjs_lsp.workspace import Workspace

Feature: TypeAlias = Callable[[Query, Any], Any]

# For each request: the setting that turns it off, and what answers it.
_FEATURES: dict[str, tuple[str, Feature]] = {
    types.TEXT_DOCUMENT_HOVER: ("hover", features.hover),
    types.TEXT_DOCUMENT_DEFINITION: ("navigation", features.definition),
    types.TEXT_DOCUMENT_REFERENCES: ("navigation", features.references),
    types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT: ("navigation", features.highlights),
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: ("navigation", features.symbols),
    types.TEXT_DOCUMENT_CODE_LENS: ("codeLens", features.code_lenses),
    types.TEXT_DOCUMENT_CODE_ACTION: ("codeActions", features.code_actions),
    types.TEXT_DOCUMENT_INLAY_HINT: ("inlayHints", features.inlay_hints),
    types.TEXT_DOCUMENT_INLINE_VALUE: ("inlineValues", features.inline_values),
}
_OPTIONS = {
    types.TEXT_DOCUMENT_CODE_ACTION: types.CodeActionOptions(code_action_kinds=[features.ACTION_KIND]),
}
_REFRESHES = {
    "workspace.code_lens.refresh_support": types.WORKSPACE_CODE_LENS_REFRESH,
    "workspace.inlay_hint.refresh_support": types.WORKSPACE_INLAY_HINT_REFRESH,
}


class Server:
    def __init__(self, editor_process: int | None = None) -> None:
        self._editor_process = editor_process
        self.client = LanguageServer(
            "glassjs", __version__, types.TextDocumentSyncKind.Incremental, protocol_cls=Protocol
        )
        self.settings = Settings()
        self.workspace = Workspace(self.client, self.settings)
        handlers: dict[str, Callable[[Any], Any]] = {
            types.INITIALIZE: self._initialize,
            types.INITIALIZED: self.workspace.watch_files,
            types.WORKSPACE_DID_CHANGE_CONFIGURATION: self._configure,
            types.WORKSPACE_DID_CHANGE_WATCHED_FILES: self.workspace.files_changed,
            types.CODE_LENS_RESOLVE: self._resolve_code_lens,
            LISTING: self._listing,
            JIT_REPORT: partial(self._explore, explorer.jit_report),
            CONTROL_FLOW: partial(self._explore, explorer.control_flow),
            TESTS: self._tests,
            **{method: partial(self._answer, *entry) for method, entry in _FEATURES.items()},
        }
        registry = self.client.protocol.fm
        registry.features.update(handlers)
        registry.feature_options.update(_OPTIONS)
        registry.commands[OPEN_LISTING] = self._execute
        # These replace pygls's own, whose documents break lines at U+2028 and are read from disk if not open.
        registry.add_builtin_feature(types.TEXT_DOCUMENT_DID_OPEN, self.workspace.open)
        registry.add_builtin_feature(types.TEXT_DOCUMENT_DID_CHANGE, self.workspace.change)
        registry.add_builtin_feature(types.TEXT_DOCUMENT_DID_CLOSE, self.workspace.close)
        registry.add_builtin_feature(types.WORKSPACE_EXECUTE_COMMAND, self._execute)

    def serve(self, reader: BinaryIO, writer: BinaryIO) -> int:
        """Serve until the client sends `exit` or disconnects. Returns the exit status."""
        protocol = self.client.protocol
        assert isinstance(protocol, Protocol)
        protocol.set_writer(StdoutWriter(writer))
        lines = StdinAsyncReader(reader, ThreadPoolExecutor(1, "reader"))
        reading = run_async(Event(), lines, protocol, error_handler=protocol.refuse_unreadable)
        try:
            asyncio.new_event_loop().run_until_complete(reading)
        except SystemExit as request:
            return 1 if request.code else 0
        except (MemoryError, OverflowError, ValueError):
            print("glassjs-lsp: a message has an impossible Content-Length", file=sys.stderr)
            return 1
        except KeyboardInterrupt:
            pass
        except OSError as error:
            if not is_closed_pipe(error):
                raise
        finally:
            self.workspace.listing_files.remove_all()
        return 0

    def _initialize(self, params: types.InitializeParams) -> None:
        encoding = self.client.workspace.position_encoding or types.PositionEncodingKind.Utf16
        self.settings.encoding = types.PositionEncodingKind(encoding).value
        self.settings.capabilities = params.capabilities
        self.settings.update(params.initialization_options)
        for process in {params.process_id, self._editor_process}:
            if process is not None and 0 < process < 2**31:
                asyncio.get_running_loop().call_soon(exit_with, process)

    def _configure(self, params: types.DidChangeConfigurationParams) -> None:
        had_diagnostics = self.settings.enabled["diagnostics"]
        self.settings.update(params.settings)
        if self.settings.enabled["diagnostics"] != had_diagnostics:
            self.workspace.diagnose_all()
        for capability, method in _REFRESHES.items():
            if self.settings.client(capability):
                self.client.protocol.send_request(method)

    async def _answer(self, setting: str, feature: Feature, params: Any) -> Any:
        document = self.workspace.find(params.text_document.uri)
        if document is None or document.snapshot.is_too_large or not self.settings.enabled[setting]:
            return None
        return await document.ask(lambda query: feature(query, params))

    async def _explore(self, feature: Feature, params: ExplorerParams) -> Any:
        return await self._required(params.text_document.uri).ask(lambda query: feature(query, params))

    async def _listing(self, params: ExplorerParams) -> dict[str, Any]:
        workspace = self.client.workspace
        uris = () if self.settings.enabled["trusted"] else (*workspace.folders, workspace.root_uri or "")
        untrusted = [path for uri in uris if (path := path_of(uri))]
        return await explorer.listing(self._required(params.text_document.uri), params, untrusted)

    async def _tests(self, params: ExplorerParams) -> dict[str, Any]:
        uri = params.text_document.uri
        if self.workspace.find(uri) is None:
            return await asyncio.to_thread(tests_on_disk, uri, self.settings.encoding)
        return await self._required(uri).ask(lambda query: tests_in(query.analysis, query.positions))

    def _required(self, uri: str) -> Document:
        document = self.workspace.find(uri)
        if document is None:
            raise failure(f"{uri} is not open")
        if document.snapshot.is_too_large:
            raise failure(TOO_LARGE)
        return document

    async def _resolve_code_lens(self, lens: types.CodeLens) -> types.CodeLens:
        if not isinstance(lens.data, dict):
            raise invalid_params("This lens is not from glassjs")
        document = self.workspace.find(str(lens.data.get("uri")))
        if document is None or document.snapshot.version != lens.data.get("version"):
            raise failure("The document has changed", types.LSPErrorCodes.ContentModified)
        return await document.ask(lambda query: features.resolve_code_lens(query, lens))

    async def _execute(self, params: types.ExecuteCommandParams) -> dict[str, Any]:
        if params.command != OPEN_LISTING:
            raise invalid_params(f"There is no command '{params.command}'")
        match params.arguments:
            case [str(uri)]:
                return await self._open_listing(uri, types.Position(0, 0))
            case [str(uri), {"line": int(line), "character": int(column)}] if 0 <= line < 2**31 and 0 <= column < 2**31:
                return await self._open_listing(uri, types.Position(line, column))
        raise invalid_params(f"{OPEN_LISTING} takes a URI and a position")

    async def _open_listing(self, uri: str, position: types.Position) -> dict[str, Any]:
        def question(query: Query) -> tuple[str, int]:
            lines = explorer.lines_of(query, query.shown.listing())
            line = query.shown.line_for(lines, query.positions.offset(position))
            return "\n".join(line.text for line in lines), line

        document = self._required(uri)
        text, line = await document.ask(question)
        try:
            path = self.workspace.listing_files.write(document, text)
        except OSError as error:
            raise failure(f"Cannot write the listing: {error}") from None
        if self.settings.client("window.show_document.support"):
            selection = types.Range(types.Position(line, 0), types.Position(line, 0))
            self.client.window_show_document(types.ShowDocumentParams(path.as_uri(), None, True, selection))
        else:
            self.client.window_show_message(types.ShowMessageParams(types.MessageType.Info, f"Bytecode: {path}"))
        return {"uri": path.as_uri(), "line": line}
