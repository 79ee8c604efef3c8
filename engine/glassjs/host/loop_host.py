"""A host with an event loop, and with modules if its realm has a loader. It grants no files and no output."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glassjs.host.event_loop import EventLoop, Raise, Task, loop_of
from glassjs.runtime.agent import current_realm
from glassjs.runtime.errors import Throw
from glassjs.runtime.host import Host
from glassjs.runtime.jobs import Job
from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.trampoline import Outcome

if TYPE_CHECKING:
    from glassjs.bytecode.artifact import ProgramArtifact
    from glassjs.host.loader import ModuleLoader
    from glassjs.runtime.promises import Promise

MODULE_LOADER: StateKey[ModuleLoader] = StateKey("module loader")


class UnhandledRejection(Throw):
    """Thrown by the event loop for a promise that nothing has handled by the time the microtasks have run."""

    __slots__ = ("promise",)

    def __init__(self, promise: Promise) -> None:
        super().__init__(promise.value)
        self.promise = promise
        self.trace = promise.trace or ()


class LoopHost(Host):
    def now(self) -> float:
        loop_of(current_realm().agent.realms[0]).clock_was_read = True
        return super().now()

    def schedule(self, job: Job, delay: float) -> None:
        loop_of(current_realm().agent.realms[0]).start_timer(Task(job, delay, keeps_alive=False))

    def queue_tick(self, loop: EventLoop, job: Job) -> None:
        loop.ticks.append(job)

    def wait_for_io(self, loop: EventLoop, milliseconds: float) -> list[Job]:
        """A job for each event of the loop's handles. This host gives out no handles."""
        return []

    def uncaught(self, throw: Throw) -> Outcome:
        """A throw has reached the event loop, which goes on unless this raises."""
        raise throw

    def unhandled(self, promise: Promise) -> Outcome:
        """A rejection has gone unhandled. If this leads to a throw, that is an uncaught one."""
        return Raise(UnhandledRejection(promise))

    def loader(self, realm: Realm) -> ModuleLoader | None:
        return realm.state.get(MODULE_LOADER)

    def import_dynamically(
        self, realm: Realm, referrer: ProgramArtifact, specifier: str, attributes: dict[str, str], promise: Promise
    ) -> None:
        loader = self.loader(realm)
        start = loader.import_dynamically if loader else super().import_dynamically
        start(realm, referrer, specifier, attributes, promise)

    def import_meta(self, realm: Realm, module: ProgramArtifact) -> JSObject:
        loader = self.loader(realm)
        return loader.import_meta(realm, module) if loader else super().import_meta(realm, module)
