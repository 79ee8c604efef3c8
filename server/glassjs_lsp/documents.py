"""Open documents. The event loop owns them; a shared pool of threads analyses them, one job of each at a time."""

from __future__ import annotations

import asyncio
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Final, TypeVar

from lsprotocol import types

from glassjs.analysis import Analysis, Goal, is_source_file
from glassjs.file_urls import InvalidFileURL, path_of_url
from glassjs_lsp.positions import Positions
from glassjs_lsp.protocol import failure
from glassjs_lsp.settings import Settings

T = TypeVar("T")

MAX_LENGTH: Final = 2_000_000
TOO_LARGE: Final = f"glassjs does not analyse a file of more than {MAX_LENGTH:,} characters in the editor"

# asyncio fires a timer up to two ticks of its clock early, and on Windows a tick is 15 ms.
_SHORTEST_DELAY = 0.01 + 2 * time.get_clock_info("monotonic").resolution
_WORKERS = ThreadPoolExecutor(4, "analysis")  # more than one, so that a large file does not hold up the others

_BY_LANGUAGE = {"typescript": ".ts", "typescriptreact": ".tsx", "javascriptreact": ".jsx"}


def path_of(uri: str) -> str | None:
    """None for a buffer that is no file."""
    try:
        path = path_of_url(uri)
    except InvalidFileURL:
        return None
    return None if "\0" in path else path


class Document:
    def __init__(self, item: types.TextDocumentItem, settings: Settings) -> None:
        path = path_of(item.uri)
        name = path or item.uri.rpartition("/")[2]
        self.uri = item.uri
        self.name = name if is_source_file(name) else name + _BY_LANGUAGE.get(item.language_id, "")
        self.real_path = os.path.realpath(path) if path else None
        self.settings = settings
        self.imported: set[str] = set()  # the real paths that its last diagnostics depended on
        self.has_news = False  # its text has changed since its importers were last diagnosed
        self.diagnosing: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()
        self.snapshot = Snapshot(self, item.text, item.version, 0)

    def replace(self, text: str, version: int) -> None:
        """While analysis keeps up with the edits, it starts almost at once. When it does not, it waits for a pause."""
        delay = _SHORTEST_DELAY if self.snapshot.is_analysed else min(0.05 + len(text) / 1e6, 0.2)
        self.snapshot.retire()
        self.snapshot = Snapshot(self, text, version, delay)

    def close(self) -> None:
        self.snapshot.retire()

    async def ask(self, question: Callable[[Query], T]) -> T:
        """Answer on a worker, once the edits have settled, unless another edit comes first."""
        query = Query(self.snapshot)
        await query.snapshot.settled.wait()
        query.check()
        loop = asyncio.get_running_loop()
        await self._turn.acquire()
        job = _WORKERS.submit(query.answer, question)
        job.add_done_callback(lambda _: loop.call_soon_threadsafe(self._turn.release))  # a cancelled job may run on
        try:
            answer = await asyncio.wrap_future(job)
        except asyncio.CancelledError:
            query.is_cancelled = True
            raise
        query.check()
        return answer


class Snapshot:
    """One version of a document."""

    def __init__(self, document: Document, text: str, version: int, delay: float) -> None:
        self.uri, self.name, self.settings = document.uri, document.name, document.settings
        self.on_disk = document.real_path is not None
        self.text = text
        self.version = version
        self.is_too_large = len(text) > MAX_LENGTH
        self.is_stale = False
        self.settled = asyncio.Event()
        self._positions: Positions | None = None
        self._analysis: Analysis | None = None
        self._variant: tuple[tuple[Goal | None, bool], Analysis] | None = None
        asyncio.get_running_loop().call_later(delay, self.settled.set)

    def retire(self) -> None:
        self.is_stale = True
        self.settled.set()

    @property
    def is_analysed(self) -> bool:
        return self._analysis is not None

    # Not `cached_property`: on Python 3.11 it has one lock for all instances, so documents would wait for each other.

    @property
    def positions(self) -> Positions:
        self._positions = self._positions or Positions(self.text, self.name, self.settings.encoding)
        return self._positions

    @property
    def analysis(self) -> Analysis:
        self._analysis = self._analysis or Analysis(self.positions.source, on_disk=self.on_disk)
        return self._analysis

    def variant(self, goal: Goal | None, optimised: bool) -> Analysis:
        """The document compiled with other options. Only the last variant is cached."""
        if optimised and goal in (None, self.analysis.artifact.goal):
            return self.analysis
        if self._variant is None or self._variant[0] != (goal, optimised):
            analysis = Analysis(self.positions.source, goal, on_disk=self.on_disk, optimised=optimised)
            self._variant = (goal, optimised), analysis
        return self._variant[1]


class Query:
    """One request about one snapshot."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.settings = snapshot.settings
        self.is_cancelled = False

    @property
    def analysis(self) -> Analysis:
        return self.snapshot.analysis

    @property
    def shown(self) -> Analysis:
        """The analysis whose code is shown: with the optimiser as the settings have it."""
        return self.snapshot.variant(None, self.settings.enabled["optimised"])

    @property
    def positions(self) -> Positions:
        return self.snapshot.positions

    def check(self) -> None:
        """Abort if the request has been cancelled or overtaken by an edit. Long work polls this."""
        if self.snapshot.is_stale or self.is_cancelled:
            raise failure("The document has changed", types.LSPErrorCodes.ContentModified)

    def answer(self, question: Callable[[Query], T]) -> T:
        self.check()
        return question(self)
