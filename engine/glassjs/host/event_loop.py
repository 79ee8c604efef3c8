"""The event loop, in Node's order: timers, then immediates, and after each of those the ticks and the microtasks.

This engine is far slower than Node, which by the real clock would reorder timers that are a few milliseconds apart.
So timers are ordered by the loop's own time, in which running code takes no time unless it reads a clock. None fires
before its real time.
"""

from __future__ import annotations

from collections import deque
from heapq import heapify, heappop, heappush
from typing import TYPE_CHECKING, cast

from glassjs.record import record
from glassjs.runtime.agent import poll
from glassjs.runtime.effects import monotonic_clock, sleep
from glassjs.runtime.errors import Throw
from glassjs.runtime.jobs import DrainJobs, Job
from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.requests import Call, Outcome, Request, Then
from glassjs.runtime.values import EMPTY, INFINITY, Value

if TYPE_CHECKING:
    from glassjs.host.loop_host import LoopHost

# All in milliseconds.
_LONGEST_SLEEP = 20  # between two polls
_LONGEST_LAG = 1000  # of the loop's time behind the real one
_TURN = 0.01  # what a turn of the loop takes, by its own time
_START_UP = 1  # as a rule, starting takes Node long enough for `setTimeout(f, 0)` to be due

START_TIME: StateKey[float] = StateKey("start time")  # by `clock`
_EVENT_LOOP: StateKey[EventLoop] = StateKey("event loop")


@record
class Callback(Job):
    function: JSObject
    this: Value
    arguments: tuple[Value, ...]

    def run(self) -> Outcome:
        return Call(self.function, self.this, self.arguments)


@record
class Raise(Request):
    throw: Throw

    def perform(self) -> Outcome:
        raise self.throw


@record
class Task:
    """A timer or an immediate."""

    job: Job
    delay: float = 0
    repeats: bool = False
    keeps_alive: bool = True
    ticket: int = 0  # of its entry in a queue; 0 when it is not waiting, which makes any entry stale
    due: float = 0  # by the real clock


class EventLoop:
    __slots__ = (
        "realm", "ticks", "timers", "immediates", "checking", "waiting", "alive", "tickets", "running",
        "time", "clock_was_read", "last_check", "last_turn",
    )  # fmt: skip

    def __init__(self, realm: Realm) -> None:
        self.realm = realm
        self.ticks: deque[Job] = deque()  # of `process.nextTick`
        self.timers: list[tuple[float, int, Task]] = []  # a heap, by the loop's time and the ticket
        self.immediates: deque[Task] = deque()
        self.checking = 0  # how many of the immediates belong to this turn
        self.waiting = 0  # tasks
        self.alive = 0  # those of them that keep the program running
        self.tickets = 0
        self.running: Task | None = None
        self.time = 0.0
        self.clock_was_read = True
        self.last_check = -INFINITY  # the real time of the last turn with immediates
        self.last_turn: float = _START_UP  # what it took, until that has been added to the time

    def real_time(self) -> float:
        return self.realm.agent.host.effect(monotonic_clock) * 1000

    def start_timer(self, task: Task) -> None:
        """Also restarts one."""
        self.cancel(task)
        task.due = self._catch_up() + task.delay
        heappush(self.timers, (self.time + task.delay, self._admit(task), task))
        if len(self.timers) > 2 * self.waiting + 64:
            self.timers[:] = [entry for entry in self.timers if entry[1] == entry[2].ticket]
            heapify(self.timers)

    def add_immediate(self, task: Task) -> None:
        self._admit(task)
        self.immediates.append(task)

    def cancel(self, task: Task) -> None:
        if task.ticket:
            task.ticket = 0
            self.waiting -= 1
            self.alive -= task.keeps_alive

    def set_keeps_alive(self, task: Task, keeps_alive: bool) -> None:
        if task.ticket:
            self.alive += keeps_alive - task.keeps_alive
        task.keeps_alive = keeps_alive

    def clear(self) -> None:
        """Drop everything that waits, microtasks included."""
        for task in (*self.immediates, *(entry[2] for entry in self.timers)):
            self.cancel(task)
        for queue in (self.ticks, self.timers, self.immediates, self.realm.agent.jobs, self.realm.agent.rejections):
            queue.clear()
        self.checking, self.running = 0, None

    def idle_time(self) -> float | None:
        """Milliseconds until there is something to do. None if nothing keeps the program running."""
        if self.ticks or self.realm.agent.jobs or (self.alive and self.immediates):
            return 0
        timer = self._first_timer() if self.alive else None
        return None if timer is None else max(timer[1].due - self.real_time(), 0)

    def next_task(self, deadline: float) -> Task | None:
        """Take it out of its queue, after waiting for it. None if there is none to start by the deadline."""
        while True:
            timer = self._first_timer()
            if self.checking:
                self.checking -= 1
                if (task := self.immediates.popleft()).ticket:
                    return self._take(task)
            elif self.last_turn and self.alive:
                self.time, self.last_turn = self.time + self.last_turn, 0
                self._catch_up()
            elif timer is not None and timer[0] <= self.time:
                return self._take_timer(*timer, deadline)
            elif not self.alive:
                return None
            elif timer is not None and not self.immediates:
                return self._take_timer(*timer, deadline)
            elif self.last_check >= deadline:
                return None
            else:
                self.checking, self.last_turn = len(self.immediates), _TURN
                self.last_check = self.real_time()

    def finish_task(self) -> None:
        """An interval starts again only now, so it comes after the timers that its callback has set."""
        task, self.running = self.running, None
        if task is not None and task.repeats and not task.ticket:
            started = task.due
            self.start_timer(task)
            task.due = started + task.delay

    def _take(self, task: Task) -> Task:
        self.cancel(task)
        self.running = task
        return task

    def _take_timer(self, order: float, task: Task, deadline: float) -> Task | None:
        now = self._sleep_until(min(task.due, deadline))
        if task.due > deadline:
            return None
        heappop(self.timers)
        self.time, task.due = max(self.time, order), now
        return self._take(task)

    def _admit(self, task: Task) -> int:
        self.tickets = task.ticket = self.tickets + 1
        self.waiting += 1
        self.alive += task.keeps_alive
        return task.ticket

    def _catch_up(self) -> float:
        now = self.real_time()
        self.time = max(self.time, now if self.clock_was_read else now - _LONGEST_LAG)
        self.clock_was_read = False
        return now

    def _first_timer(self) -> tuple[float, Task] | None:
        while self.timers:
            order, ticket, task = self.timers[0]
            if ticket == task.ticket:
                return order, task
            heappop(self.timers)
        return None

    def _sleep_until(self, moment: float) -> float:
        while (now := self.real_time()) < moment:
            self.realm.agent.host.effect(sleep, min(moment - now, _LONGEST_SLEEP) / 1000)
            poll()
        return now


def loop_of(realm: Realm) -> EventLoop:
    return realm.state.get(_EVENT_LOOP) or realm.state.setdefault(_EVENT_LOOP, EventLoop(realm))


def clock(realm: Realm) -> float:
    """The program reads the steady clock: milliseconds since some moment."""
    loop = loop_of(realm)
    loop.clock_was_read = True
    return loop.real_time()


class RunLoop(Request):
    """Run until nothing keeps the program alive, or for that many milliseconds; with None, run no timers at all."""

    __slots__ = ("loop", "deadline")

    def __init__(self, realm: Realm, duration: float | None = INFINITY) -> None:
        self.loop = loop_of(realm)
        self.deadline = duration if duration is None or duration == INFINITY else self.loop.real_time() + duration

    @property
    def _host(self) -> LoopHost:
        return cast("LoopHost", self.loop.realm.agent.host)

    def perform(self) -> Outcome:
        while (outcome := self._next()) is not EMPTY:
            if isinstance(outcome, Request):
                return Then(outcome, self)
        self.loop.clock_was_read = True  # the time until the next run is real
        return None

    def returned(self, value: Value) -> Outcome:
        self.loop.finish_task()
        poll()
        return self

    def threw(self, throw: Throw) -> Outcome:
        self.loop.finish_task()
        return Then(self._host.uncaught(throw), _Resume(self))

    def _next(self) -> Outcome:
        loop, agent = self.loop, self.loop.realm.agent
        if loop.ticks:
            return loop.ticks.popleft().run()
        if agent.jobs:
            return DrainJobs(agent)
        if agent.rejections:
            promise = next(iter(agent.rejections))
            rejected_at = agent.rejections.pop(promise)
            promise.trace = promise.trace or rejected_at
            return self._host.unhandled(promise)
        task = None if self.deadline is None else loop.next_task(self.deadline)
        return EMPTY if task is None else task.job.run()


@record
class _Resume:
    """After the handlers of an uncaught exception. One that throws ends the program."""

    loop: RunLoop

    def returned(self, value: Value) -> Outcome:
        return self.loop

    def threw(self, throw: Throw) -> Outcome:
        raise throw
