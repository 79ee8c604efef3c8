"""Open documents. The event loop owns them; a shared pool of threads analyses them, one job of each at a time."""

from __future__ import annotations

import asyncio
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Final, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from glassjs.analysis import Analysis, Goal, Source, is_source_file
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
        self._latest: Analysis | None = None  # for the workers, which take turns
        self._is_quick = False  # whether the last edit could be analysed incrementally
        self.snapshot = Snapshot(self, Positions(item.text, self.name, settings.encoding), item.version, 0)

    def replace(self, positions: Positions, version: int) -> None:
        """While analysis keeps up with the edits, it starts at once, or almost. Otherwise it waits for a pause."""
        delay = min(0.05 + len(positions.text) / 1e6, 0.2)
        if self.snapshot.is_analysed:
            delay = 0 if self._is_quick else _SHORTEST_DELAY
        self.snapshot.retire()
        self.snapshot = Snapshot(self, positions, version, delay)

    def analyse(self, source: Source) -> Analysis:
        """The earlier version's analysis is used up, so that a fault cannot leave it half changed."""
        earlier, self._latest = self._latest, None
        self._latest = earlier.edited(source) if earlier else Analysis(source, on_disk=self.real_path is not None)
        self._is_quick = self._latest is earlier
        return self._latest

    async def prepare_for_edits(self) -> None:
        """After the diagnostics have gone out, so that neither they nor the next edit wait for it."""
        if self.snapshot.is_analysed:
            with suppress(JsonRpcException):  # an edit has come first
                await self.ask(lambda query: query.analysis.prepare_for_edits())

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

    def __init__(self, document: Document, positions: Positions, version: int, delay: float) -> None:
        self.uri, self.name, self.settings = document.uri, document.name, document.settings
        self.on_disk = document.real_path is not None
        self.positions = positions
        self.text = positions.text
        self.version = version
        self.is_too_large = len(self.text) > MAX_LENGTH
        self.is_stale = False
        self.settled = asyncio.Event()
        self._analyse = document.analyse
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
    def analysis(self) -> Analysis:
        self._analysis = self._analysis or self._analyse(self.positions.source)
        return self._analysis

    def variant(self, goal: Goal | None, optimised: bool) -> Analysis:
        """The document compiled with other options. Only the last variant is cached."""
        has_goal = goal in (None, self.analysis.artifact.goal)
        if has_goal and optimised:
            return self.analysis
        if self._variant is None or self._variant[0] != (goal, optimised):
            if has_goal:
                analysis = self.analysis.unoptimised()
            else:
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
