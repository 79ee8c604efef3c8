"""The debugger's state that outlives a run, and that the client's thread and the program's thread share."""

from __future__ import annotations

from itertools import count
from threading import RLock
from typing import TYPE_CHECKING

from glassjs.bytecode.opcodes import Op
from glassjs.debug.breakpoints.patching import BreakpointPatches
from glassjs.debug.breakpoints.registry import Breakpoints
from glassjs.debug.environments import EnvironmentTracker
from glassjs.debug.inspect.actions import CONSOLE
from glassjs.debug.inspect.call_stack import note_main_frame
from glassjs.debug.inspect.lasting_values import LastingValues
from glassjs.debug.progress import Progress
from glassjs.debug.reports import DebuggerError, DebugListener
from glassjs.debug.sources.locations import Locations
from glassjs.debug.sources.scripts import CodeLocation, Scripts
from glassjs.vm.closures import LoadedFunction, LoadedProgram

if TYPE_CHECKING:
    from glassjs.debug.replay.recorded_runs import KeptRun

DEBUGGER = Op.DEBUGGER.number


class Workspace:
    def __init__(self, listener: DebugListener) -> None:
        self.listener = listener
        self.lock = RLock()  # guards the scripts, breakpoints and patches
        self.scripts = Scripts(self.lock)
        self.locations = Locations(self.scripts)
        self.patches = BreakpointPatches(self.lock)
        self.breakpoints = Breakpoints(self.scripts, self.locations, self.patches, listener)
        self._environments = EnvironmentTracker()
        self.progress = Progress(listener)
        self.exception_filters: dict[str, str] = {}  # "caught" and "uncaught", with their conditions
        self.ids = count(1)  # for frames and values; never reused, so that a stale id is detected
        self.lasting = LastingValues(self.ids)
        self.kept_run: KeptRun | None = None

    def save_run(self, path: str) -> str:
        """Write the run as a recording, and say so. Any thread may ask, also after the run has ended."""
        if self.scripts.are_recorded:
            raise DebuggerError("This run comes from a recording; copy that file")
        if self.kept_run is None:
            raise DebuggerError('There is no run to save: it must be launched with debugging, and with "record" on')
        return self.kept_run.save(path)

    def load(self, program: LoadedProgram) -> None:
        artifact = program.artifact
        if artifact.is_builtin or artifact.source.name == CONSOLE:
            return
        with self.lock:
            script = self.scripts.of(program)
            if not script.is_loaded:
                script.is_loaded = True
                for document in self.locations.documents(script):
                    self.listener.loaded(document)
                self.breakpoints.loaded(script)

    def patch(self, loaded: LoadedFunction) -> None:
        if loaded.artifact.is_builtin or loaded.artifact.source.name == CONSOLE:
            return
        code, script = loaded.code, self.scripts.of(loaded.program)
        if DEBUGGER in code.bytecode:
            pcs = [each.pc for each in code.instructions() if each.opcode.number == DEBUGGER]
            self.patches.set((script, code.info.index), [CodeLocation(script, code.info.index, pc) for pc in pcs])
        self._environments.patch(loaded)
        if loaded.info.index == 0 and script.is_file and self.scripts.is_entry(script):
            note_main_frame(loaded)
        self.patches.decoded(script, loaded)

    def reset(self) -> None:
        """Forget a finished run. Only the breakpoints remain, to be resolved again."""
        with self.lock:
            self.patches.clear()
            self._environments.end()
            self._environments = EnvironmentTracker()
            self.scripts.clear()
            if self.kept_run is not None:
                self.kept_run.discard()
                self.kept_run = None
            self.lasting.by_handle.clear()
            self.breakpoints.reset()
