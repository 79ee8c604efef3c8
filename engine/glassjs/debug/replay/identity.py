"""Identity across replays. A replay allocates anew all that is younger than its checkpoint, but at the same moments.

So an object, a cell, a symbol or a private name is known by its `Birth`, and the undo log's `on_allocation` hands over
its counterpart as a replay allocates it. No object carries its birth, which JIT code could not afford to note. That is
found on demand, by one replay that notes births up to a `Sighting` of the object.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from glassjs.debug.replay.heap_paths import HeapPath, follow, path_to
from glassjs.debug.replay.history import INSIDE_BUILT_IN, WRITTEN, Checkpoint, History, Moment
from glassjs.runtime.agent import Agent
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, PrivateName, Symbol
from glassjs.vm.environment import Cell
from glassjs.vm.frames import Frame


class Birth(NamedTuple):
    """An allocation: by the instruction that ends at `moment`, or by a change that the user has made then."""

    moment: Moment
    is_users: bool
    effects: int  # before it, since a host's program may allocate much between two instructions
    kind: object
    rank: int  # among the allocations that agree in all the above


class Sighting(NamedTuple):
    moment: Moment
    path: HeapPath


class Identity:
    """`value` is the thing as the present replay has it, or EMPTY while that has not allocated it."""

    def __init__(self, value: Any, anchor: Birth | Sighting | None = None) -> None:
        self.value = value
        self.anchor = anchor
        self.is_traced = type(anchor) is Birth  # the anchor is as early as it can be

    def is_lost_at(self, checkpoint: Checkpoint) -> bool:
        """Whether a replay from a checkpoint allocates it anew."""
        if self.anchor is None or self.anchor.moment < checkpoint.moment:
            return False
        return self.value is EMPTY or not holds(checkpoint, self.value)


def holds(checkpoint: Checkpoint, target: object) -> bool:
    """Whether a replay from a checkpoint has this very object. A suspended frame is as old as its owner, or older."""
    owner = target.owner if isinstance(target, Frame) else None
    return checkpoint.epoch.holds(target) or (owner is not None and checkpoint.epoch.holds(owner))


def _kind_of(made: object) -> object:
    """The same in both tiers, as the Python class of an object is not."""
    return made.class_name if isinstance(made, JSObject) else type(made)


class Identities:
    """Those that are followed from replay to replay. JIT code reports no allocation, so it waits while one is due."""

    def __init__(self, agent: Agent, history: History | None, is_evaluating: Callable[[], bool]) -> None:
        self._agent = agent
        self._history = history
        self._is_evaluating = is_evaluating
        self.followed: list[Identity] = []
        self.on_found: Callable[[Identity, bool], None] = lambda identity, is_newborn: None
        self._births: dict[int, tuple[Any, Birth]] | None = None  # by id, with the object, so that the id stays its own
        self._paths_home: dict[Identity, HeapPath | None] = {}
        self._change_at: Moment | None = None
        self._counted: tuple[Moment, bool, int] | None = None
        self._ranks: Counter[object] = Counter()

    def follow(self, value: Any, now: Moment) -> Identity:
        """A primitive is the same in every replay."""
        identity, history = Identity(value), self._history
        if history is None or not isinstance(value, JSObject | Cell | Frame | Symbol | PrivateName):
            return identity
        if not (history.checkpoints and holds(history.checkpoints[0], value)):
            self.sight(identity, now)
            self.followed.append(identity)
        return identity

    def sight(self, identity: Identity, now: Moment) -> None:
        path = path_to(self._agent, identity.value)
        moment = now._replace(phase=WRITTEN) if now.phase == INSIDE_BUILT_IN else now
        identity.anchor, identity.is_traced = None if path is None else Sighting(moment, path), False

    def sight_earlier(self, identity: Identity, now: Moment) -> None:
        """After going back, with the value kept."""
        if (path := path_to(self._agent, identity.value)) is not None:
            identity.anchor = Sighting(now, path)

    @contextmanager
    def awaiting(self, birth: Birth) -> Iterator[Identity]:
        """For a replay that has not come to the birth yet."""
        self.followed.append(identity := Identity(EMPTY, birth))
        try:
            yield identity
        finally:
            self.followed.remove(identity)

    @contextmanager
    def noting_births(self) -> Iterator[Callable[[object], Birth | None]]:
        """Gives a function that tells the birth of what has been allocated meanwhile."""
        births = self._births = {}
        try:
            yield lambda made: births[id(made)][1] if id(made) in births else None
        finally:
            self._births = None

    # For the `Execution`

    def _missing(self) -> Iterator[tuple[Identity, Birth | Sighting]]:
        return ((each, each.anchor) for each in self.followed if each.value is EMPTY and each.anchor is not None)

    def prepare(self, clock: int) -> bool:
        """Before the program resumes. Returns whether allocations are listened to."""
        is_due = self._births is not None or any(0 <= anchor.moment.clock - clock <= 1 for _, anchor in self._missing())
        if self._agent.log is not None:
            self._agent.log.on_allocation = self._allocated if is_due else None
        return is_due

    def next_deadline(self, clock: int) -> int | None:
        """There must be a safepoint before and after the instruction of each anchor."""
        clocks = (anchor.moment.clock - before for _, anchor in self._missing() for before in (0, 1))
        return min((each for each in clocks if each > clock), default=None)

    @contextmanager
    def repeating_changes(self, moment: Moment) -> Iterator[None]:
        assert self._agent.log is not None
        self._change_at, self._agent.log.on_allocation = moment, self._allocated
        try:
            yield
        finally:
            self._change_at = None

    def _allocated(self, made: object) -> None:
        if self._history is None or (self._change_at is None and self._is_evaluating()):
            return
        moment = self._change_at or Moment(self._agent.clock, WRITTEN)
        when = moment, self._change_at is not None, self._history.effect_count
        if when != self._counted:
            self._counted, self._ranks = when, Counter()
        kind = _kind_of(made)
        birth = Birth(*when, kind, self._ranks[kind])
        self._ranks[kind] += 1
        if self._births is not None:
            self._births[id(made)] = made, birth
        for identity in self.followed:
            if identity.anchor == birth:
                identity.value = made
                self.on_found(identity, not birth.is_users)

    def is_sighted_at(self, moment: Moment) -> bool:
        return any(type(anchor) is Sighting and anchor.moment == moment for _, anchor in self._missing())

    def reach(self, moment: Moment) -> None:
        for identity, anchor in self._missing():
            if type(anchor) is Sighting and anchor.moment == moment:
                identity.value = follow(self._agent, anchor.path) or EMPTY
                self.on_found(identity, False)

    def going_back_to(self, checkpoint: Checkpoint) -> None:
        """Before the undo, which would forget the age of what it drops."""
        self._counted = None
        for identity in self.followed:
            if identity.is_lost_at(checkpoint):
                identity.value = EMPTY
        self.prepare(checkpoint.moment.clock)

    def branch(self, now: Moment) -> None:
        """The future is discarded, and with it what exists only there."""
        self.followed = [each for each in self.followed if each.value is not EMPTY]
        for identity in self.followed:
            if identity.anchor is not None and identity.anchor.moment > now:
                self.sight(identity, now)

    # For a visit to the past, after which the program has the very objects that it had before

    @contextmanager
    def visiting(self) -> Iterator[None]:
        present = {each: each.value for each in self.followed}
        self._paths_home = dict.fromkeys(present)
        try:
            yield
        finally:
            for identity in self.followed:
                path = self._paths_home.get(identity)
                identity.value = present.get(identity) or (path and follow(self._agent, path)) or EMPTY

    def arrive(self) -> None:
        """The replay is at the present moment. Note where those are that the user has chosen during the visit."""
        for identity in self.followed:
            if identity not in self._paths_home and identity.value is not EMPTY:
                self._paths_home[identity] = path_to(self._agent, identity.value)
