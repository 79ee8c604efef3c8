"""The host interface: a program's only access to the world. This base class grants only clocks and random numbers."""

from __future__ import annotations

import os
from _random import Random
from _weakrefset import WeakSet
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from glassjs.runtime.effects import (
    Constant,
    ConstantHandler,
    Effect,
    EffectHandler,
    find_constant,
    perform,
    random_seed,
    wall_clock,
)
from glassjs.runtime.errors import type_error
from glassjs.runtime.objects import JSObject

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from glassjs.bytecode.artifact import ProgramArtifact
    from glassjs.cache.store import CodeCache
    from glassjs.runtime.jobs import Job
    from glassjs.runtime.promises import Promise
    from glassjs.runtime.realm import Realm
    from glassjs.runtime.values import Value

P = ParamSpec("P")
T = TypeVar("T")


_seeded_hosts: WeakSet[Host] = WeakSet()


def _discard_generators() -> None:
    """A forked child must not repeat its parent's random numbers, so each host asks for a new seed."""
    for host in _seeded_hosts:
        host.rng = None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_discard_generators)


class Host:
    can_block = True  # whether `Atomics.wait` may put the thread to sleep
    coloured: tuple[str, ...] = ()  # the streams on which the console may use colour
    cache: CodeCache | None = None  # using it is no effect, since a program cannot tell
    locale = "en-US"
    # For a debugger: to be told what text the console has made from what values, and to give each task a call stack.
    on_log: Callable[[str, Sequence[Value]], None] | None = None
    task_origin: Callable[[], object] | None = None

    def __init__(self) -> None:
        self.rng: Random | None = None  # the generator of `Math.random`; made on first use, since seeding is slow
        self.effect_handler: EffectHandler = perform  # the debugger's recorder and guards, or the REPL, replace it
        self.constant_handler: ConstantHandler = find_constant
        # performs a harmless effect for the debugger, outside the run; a replay from a file answers from that file
        self.inspection_handler: EffectHandler = perform
        # a recording keeps the targets of weak references alive here, for its replays to find
        self.weak_targets: dict[int, object] | None = None

    def effect(self, effect: Effect[P, T], *arguments: P.args, **_: P.kwargs) -> T:
        """Perform an operation that is non-deterministic, or that is visible outside the program.

        Every such operation goes through here, so that a replay can supply the recorded result. Arguments go by
        position.
        """
        assert not _
        result: T = self.effect_handler(effect, arguments)
        return result

    def constant(self, constant: Constant[T], key: str = "") -> T:
        value: T = self.constant_handler(constant, key)
        return value

    def now(self) -> float:
        """Milliseconds since 1970."""
        return self.effect(wall_clock) * 1000

    def default_locale(self) -> str:
        """A language tag, for Intl and the `toLocale…` methods."""
        return self.locale

    def random(self) -> float:
        return (self.rng or self.seed_rng()).random()

    def seed_rng(self, seed: int | None = None) -> Random:
        """Only the seed is an effect: every number of `Math.random` follows from the seed."""
        self.rng = Random(self.effect(random_seed) if seed is None else seed)
        _seeded_hosts.add(self)
        return self.rng

    def schedule(self, job: Job, delay: float) -> None:
        """Run a job after that many milliseconds. Waiting for it is no reason to keep the program alive."""
        raise type_error("Cannot wait with a timeout: this context has no timers")

    def stand_in_for(self, realm: Realm, module: str) -> JSObject | None:
        """The exports to give in place of one of Node's modules, if this host withholds it."""
        return None

    def admit_unstoppable(self, what: str, seconds: float) -> None:
        """Called before a call into C that cannot poll, with a guess of its time. It may throw."""

    def rejection_handled(self, promise: Promise) -> None:
        """A promise has got its first handler after its rejection was taken for an unhandled one."""

    def write(self, stream: str, units: str) -> None:
        """Output for "stdout" or "stderr". This host has neither."""

    def import_dynamically(
        self, realm: Realm, referrer: ProgramArtifact, specifier: str, attributes: dict[str, str], promise: Promise
    ) -> None:
        """Start an `import()`, and settle the promise when it ends. A throw rejects it."""
        raise type_error(f"Cannot import '{specifier}': this context has no module loader")

    def import_meta(self, realm: Realm, module: ProgramArtifact) -> JSObject:
        """The `import.meta` of a module: the same object each time."""
        raise type_error("Cannot use 'import.meta': this context has no module loader")
