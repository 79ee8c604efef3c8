"""One isolated realm."""

from __future__ import annotations

import sys
from typing import Any

from glassjs.compiler.pipeline import Compilation
from glassjs.host.event_loop import RunLoop
from glassjs.host.globals import CONSOLE, TIMERS, WEB, install
from glassjs.host.loop_host import LoopHost
from glassjs.runtime.agent import Agent
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import NULL, flat, is_string
from glassjs.syntax.source import Source
from glassjs.text import from_units, to_well_formed
from glassjs.vm.interpreter import run
from glassjs.vm.scripts import start_script


class _Host(LoopHost):
    def write(self, stream: str, units: str) -> None:
        getattr(sys, stream).write(to_well_formed(units))


class Context:
    def __init__(self, *, translate: bool = True) -> None:
        self._agent = Agent(_Host())
        if not translate:
            self._agent.translate_after = None
        with self._agent:
            self._realm = Realm(self._agent)
            install(self._realm, CONSOLE, TIMERS, WEB)

    def eval(self, source: str, filename: str = "<eval>") -> Any:
        with self._agent:
            value = run(self._agent, start_script(self._realm, Compilation(Source(source, filename)).checked()))
            run(self._agent, RunLoop(self._realm, None))
            if type(value) is float and value.is_integer():
                return int(value)
            return from_units(flat(value)) if is_string(value) else None if value is NULL else value
