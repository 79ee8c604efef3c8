"""The open documents, and when their diagnostics are published. All of this runs on the event loop."""

from __future__ import annotations

import asyncio
import os
import time
from fnmatch import fnmatch

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from glassjs.analysis import Neighbours
from glassjs_lsp.diagnostics import diagnostics
from glassjs_lsp.documents import Document, Query, path_of
from glassjs_lsp.listing_files import ListingFiles
from glassjs_lsp.settings import Settings

_PROJECT_FILES = "package.json", "tsconfig*.json", "jsconfig.json"
# What the diagnostics of another file can depend on.
_WATCHED = *(f"**/{name}" for name in _PROJECT_FILES), "**/*.js", "**/*.mjs"


class Workspace:
    def __init__(self, client: LanguageServer, settings: Settings) -> None:
        self.client = client
        self.settings = settings
        self.listing_files = ListingFiles()
        self._documents: dict[str, Document] = {}

    def find(self, uri: str) -> Document | None:
        return self._documents.get(_key(uri))

    def open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        self._forget(item.uri)
        document = self._documents[_key(item.uri)] = Document(item, self.settings)
        self._diagnose(document, with_importers=True)

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        document = self.find(params.text_document.uri)
        if document is None:
            return
        positions = document.snapshot.positions
        for change in params.content_changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                positions = positions.edited(change.range, change.text)
            else:
                positions = positions.replaced(change.text)
        document.replace(positions, params.text_document.version)
        self._diagnose(document, with_importers=True)

    def close(self, params: types.DidCloseTextDocumentParams) -> None:
        document = self._forget(params.text_document.uri)
        if document is not None:
            self.client.text_document_publish_diagnostics(types.PublishDiagnosticsParams(document.uri, []))
            self._diagnose_importers({document.real_path})

    def _forget(self, uri: str) -> Document | None:
        document = self._documents.pop(_key(uri), None)
        if document is not None:
            document.close()
            self.listing_files.remove(document)
        return document

    def watch_files(self, params: types.InitializedParams) -> None:
        if self.settings.client("workspace.did_change_watched_files.dynamic_registration"):
            options = {"watchers": [{"globPattern": pattern} for pattern in _WATCHED]}
            registration = types.Registration("watchers", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self.client.client_register_capability(types.RegistrationParams([registration]))

    def files_changed(self, params: types.DidChangeWatchedFilesParams) -> None:
        paths = [path for change in params.changes if (path := path_of(change.uri))]
        if any(fnmatch(os.path.basename(path), name) for path in paths for name in _PROJECT_FILES):
            for document in self._documents.values():
                document.replace(document.snapshot.positions, document.snapshot.version)
            self.diagnose_all()
        else:
            self._diagnose_importers({os.path.realpath(path) for path in paths})

    def diagnose_all(self) -> None:
        for document in self._documents.values():
            self._diagnose(document)

    def _diagnose_importers(self, paths: set[str | None], but: Document | None = None) -> None:
        for document in self._documents.values():
            if document is not but and not document.imported.isdisjoint(paths):
                self._diagnose(document)

    def _diagnose(self, document: Document, with_importers: bool = False) -> None:
        if document.diagnosing is not None:
            document.diagnosing.cancel()
        document.has_news |= with_importers
        document.diagnosing = asyncio.ensure_future(self._publish(document))

    async def _publish(self, document: Document) -> None:
        snapshot = document.snapshot
        await snapshot.settled.wait()
        if snapshot.is_stale:
            return
        try:
            found = await self._find_diagnostics(document) if self.settings.enabled["diagnostics"] else []
        except JsonRpcException:
            return  # an edit has overtaken it
        except Exception as error:
            self._log(types.MessageType.Error, f"A fault in glassjs, analysing {document.uri}: {error!r}")
            found = []
        self.client.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, found, snapshot.version)
        )
        if document.has_news:
            document.has_news = False
            self._diagnose_importers({document.real_path}, but=document)
        await document.prepare_for_edits()

    async def _find_diagnostics(self, document: Document) -> list[types.Diagnostic]:
        def question(query: Query) -> list[types.Diagnostic]:
            started = time.thread_time()
            found = diagnostics(query, neighbours)
            cost = f"{(time.thread_time() - started) * 1000:.0f} ms"
            message = f"Analysed {document.uri}, version {query.snapshot.version}, in {cost}"
            loop.call_soon_threadsafe(self._log, types.MessageType.Log, message)
            return found

        loop = asyncio.get_running_loop()
        buffers = [each for each in self._documents.values() if not each.snapshot.is_too_large]
        neighbours = Neighbours({each.real_path: each.snapshot.text for each in buffers}.get)
        found = await document.ask(question)
        document.imported = neighbours.consulted
        return found

    def _log(self, level: types.MessageType, message: str) -> None:
        self.client.window_log_message(types.LogMessageParams(level, message))


def _key(uri: str) -> str:
    """All spellings of one file give the same key."""
    path = path_of(uri)
    if path is None:
        return uri
    has_drive = path[2:3] == ":"  # from a client on Windows, when we are not
    return os.path.normcase(path[:2].lower() + path[2:] if has_drive else path)
