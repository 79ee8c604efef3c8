"""The interface through which `glassjs run --jit-report` hears of the JIT's decisions."""

from __future__ import annotations

from typing import Protocol

from glassjs.vm.jit.deoptimisation import JitFrame
from glassjs.vm.jit.functions import JitCode
from glassjs.vm.jit.tiering import EntryPoint


class JitObserver(Protocol):
    def compiled(self, entry: EntryPoint, code: JitCode) -> None: ...

    def refused(self, entry: EntryPoint, error: Exception) -> None:
        """The entry point was hot, but could not be compiled."""

    def deoptimised(self, frame: JitFrame) -> None:
        """A speculation has failed, or cold code was reached. The feedback is still that from before."""
