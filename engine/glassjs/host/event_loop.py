"""The event loop, in Node's phases: timers, I/O, immediates, closing; after each callback, ticks and microtasks.

This engine is far slower than Node, which by the real clock would reorder timers that are a few milliseconds apart.
So timers are ordered by the loop's own time, in which running code takes no time unless it reads a clock. None fires
before its real time.
"""

from __future__ import annotations

from collections import deque
from heapq import heapify, heappop, heappush
from itertools import chain
from typing import TYPE_CHECKING, Any, cast

from glassjs.host.errors import function_argument
from glassjs.record import record
from glassjs.runtime.agent import poll, running_agent
from glassjs.runtime.barrier import open_logs, root_barrier, write_barrier
from glassjs.runtime.effects import effect, monotonic_clock, sleep
from glassjs.runtime.errors import Throw
from glassjs.runtime.jobs import DrainJobs, Job, drop_jobs
from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.trampoline import Call, Outcome, Then, Thunk
from glassjs.runtime.values import EMPTY, INFINITY, Value

if TYPE_CHECKING:
    from glassjs.host.loop_host import LoopHost

# All in milliseconds.
LONGEST_SLEEP = 20  # between two polls
_LONGEST_LAG = 1000  # of the loop's time behind the real one
_TURN = 0.01  # what a turn of the loop takes, by its own time
_START_UP = 1  # as a rule, starting takes Node long enough for `setTimeout(f, 0)` to be due

START_TIME: StateKey[float] = StateKey("start time")  # by `clock`
EVENT_LOOP: StateKey[EventLoop] = StateKey("event loop")


@effect("clock.wait")
def _wait(seconds: float) -> None:
    """Like `io.wait`, it is told the whole time and returns early. So a recorder can make one entry of a long wait."""
    sleep.perform(min(seconds, LONGEST_SLEEP / 1000))


@record
class Callback(Job):
    function: JSObject
    this: Value
    arguments: tuple[Value, ...]
    async_context: Value
    queued_at: int  # the instruction clock, by which a debugger finds where the arguments came from

    def run(self) -> Outcome:
        return Call(self.function, self.this, self.arguments)


def callback_job(callback: Value, this: Value = None, arguments: tuple[Value, ...] = ()) -> Callback:
    agent = running_agent()
    queued_at = agent.clock if arguments and agent.debug_mode else 0
    return Callback(function_argument("callback", callback), this, arguments, agent.async_context, queued_at)


@record
class Raise(Thunk):
    throw: Throw

    def perform(self) -> Outcome:
        raise self.throw


@record
class Task:
    """A timer, an immediate, or the callback of some I/O."""

    job: Job
    delay: float = 0
    repeats: bool = False
    keeps_alive: bool = True
    ticket: int = 0  # of its entry in a queue; 0 when it is not waiting, which makes any entry stale
    due: float = 0  # by the real clock
    origin: Any = None  # see `Host.task_origin`


class _Nothing(Job):
    """In place of a task, when the debug console has added or cancelled work during a wait: the loop looks again."""

    __slots__ = ()

    def run(self) -> Outcome:
        return None


@record
class Handle:
    """A source of I/O events, such as a socket. The host knows it by its number."""

    listener: Callback
    keeps_alive: bool = True


class EventLoop:
    __slots__ = (
        "realm", "ticks", "timers", "completions", "handles", "immediates", "closing", "ready", "later_phases",
        "waiting", "alive", "tickets", "running", "time", "clock_was_read", "last_check", "last_turn", "time_waited",
        "job",
    )  # fmt: skip

    def __init__(self, realm: Realm) -> None:
        self.realm = realm
        self.ticks: deque[Job] = deque()  # of `process.nextTick`
        self.timers: list[tuple[float, int, Task]] = []  # a heap, by the loop's time and the ticket
        self.completions: deque[Task] = deque()  # for the next I/O phase
        self.handles: dict[int, Handle] = {}
        self.immediates: deque[Task] = deque()
        self.closing: deque[Task] = deque()
        self.ready: deque[Task] = deque()  # what is left of this phase; what it adds waits for the next turn
        self.later_phases: list[deque[Task]] = []  # of this turn, the next one last
        self.waiting = 0  # tasks
        self.alive = 0  # the tasks and handles that keep the program running
        self.tickets = 0
        self.running: Task | None = None
        self.job: Job | None = None  # the running task's, or the running tick
        self.time = 0.0
        self.clock_was_read = True
        self.last_check = -INFINITY  # the real time of the last I/O phase
        self.last_turn: float = _START_UP  # what it took, until that has been added to the time
        self.time_waited = 0.0  # for timers and I/O, by the real clock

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

    def enqueue(self, phase: deque[Task], task: Task) -> None:
        """The phase is `completions`, `immediates` or `closing`."""
        self._admit(task)
        phase.append(task)

    def open_handle(self, listener: Callback) -> int:
        self.tickets += 1
        self.handles[self.tickets] = Handle(listener)
        self.alive += 1
        return self.tickets

    def set_handle_keeps_alive(self, number: int, keeps_alive: bool) -> None:
        if (handle := self.handles.get(number)) is not None:
            self.alive += keeps_alive - handle.keeps_alive
            handle.keeps_alive = keeps_alive

    def close_handle(self, number: int) -> None:
        self.set_handle_keeps_alive(number, False)
        self.handles.pop(number, None)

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
        """Drop the tasks that wait, and the microtasks."""
        agent, queues = self.realm.agent, (self.ready, self.completions, self.immediates, self.closing)
        for task in chain(*queues, (entry[2] for entry in self.timers)):
            self.cancel(task)
        for queue in (*queues, self.later_phases, self.ticks, self.timers, agent.rejections):
            queue.clear()
        drop_jobs(agent)
        self.running = None

    def idle_time(self) -> float | None:
        """Milliseconds until there may be something to do. None if nothing keeps the program running."""
        if self.ticks or self.realm.agent.jobs or (self.alive and self._has_queued_tasks()):
            return 0
        timer = self._first_timer() if self.alive else None
        pause = None if timer is None else max(timer[1].due - self.real_time(), 0)
        return min(LONGEST_SLEEP, INFINITY if pause is None else pause) if self.alive and self.handles else pause

    def next_task(self, deadline: float) -> Task | None:
        """Take it out of its queue, after waiting for it. None if there is none to start by the deadline."""
        while True:
            timer = self._first_timer()
            if self.ready:
                if (task := self.ready.popleft()).ticket:
                    return self._take(task)
            elif self.later_phases:
                self._start_phase(self.later_phases.pop())
            elif self.last_turn and self.alive:
                self.time, self.last_turn = self.time + self.last_turn, 0
                self._catch_up()
            elif timer is not None and timer[0] <= self.time and not self._would_hold_up_io(timer[1]):
                return self._take_timer(*timer, deadline)
            elif not self.alive:
                return None
            elif timer is not None and not self.handles and not self._has_queued_tasks():
                return self._take_timer(*timer, deadline)
            elif self.last_check >= deadline:
                return None
            else:
                self._start_io_phase(timer, deadline)
                if self.handles and self._is_disturbed_in_poll():
                    return Task(_Nothing())

    def _has_queued_tasks(self) -> bool:
        return bool(self.ready or self.completions or self.immediates or self.closing)

    def _would_hold_up_io(self, timer: Task) -> bool:
        """Whether to take the timer now would mean to sleep until its real time, while a handle may have events."""
        return bool(self.handles) and timer.due - self.real_time() > _START_UP

    def _start_phase(self, queue: deque[Task]) -> None:
        self.ready.extend(queue)
        queue.clear()

    def _start_io_phase(self, timer: tuple[float, Task] | None, deadline: float) -> None:
        self.last_check, self.last_turn = self.real_time(), _TURN
        if self.handles:
            pause = 0.0 if self._has_queued_tasks() else deadline - self.last_check
            if timer is not None:
                pause = min(pause, max(timer[0] - self.time, timer[1].due - self.last_check))
            for job in cast("LoopHost", self.realm.agent.host).wait_for_io(self, max(pause, 0)):
                self.enqueue(self.completions, Task(job))
            if pause > 0:
                waited = self.real_time() - self.last_check
                self.time += waited
                self.time_waited += waited
        self._start_phase(self.completions)
        self.later_phases += self.closing, self.immediates

    def finish_task(self) -> None:
        """An interval starts again only now, so it comes after the timers that its callback has set."""
        task, self.running, self.job = self.running, None, None
        if task is not None and task.repeats and not task.ticket:
            started = task.due
            self.start_timer(task)
            task.due = started + task.delay
        elif task is not None and not task.ticket:
            task.origin = None  # or each timer of a chain would keep the one before it alive

    def _take(self, task: Task) -> Task:
        self.cancel(task)
        self.running = task
        return task

    def _take_timer(self, order: float, task: Task, deadline: float) -> Task | None:
        now = self._sleep_until(min(task.due, deadline))
        if now is None:
            return Task(_Nothing())
        if task.due > deadline:
            return None
        heappop(self.timers)
        self.time, task.due = max(self.time, order), now
        return self._take(task)

    def _admit(self, task: Task) -> int:
        self.tickets = task.ticket = self.tickets + 1
        if task.origin is None and (find_origin := self.realm.agent.host.task_origin) is not None:
            task.origin = find_origin()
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

    def _sleep_until(self, moment: float) -> float | None:
        """The time on waking; None if the sleep was disturbed."""
        now = start = self.real_time()
        is_disturbed = False
        while now < moment and not is_disturbed:
            self.realm.agent.host.effect(_wait, (moment - now) / 1000)
            is_disturbed = self._is_disturbed_in_poll()
            now = self.real_time()
        self.time_waited += now - start
        return None if is_disturbed else now

    def _is_disturbed_in_poll(self) -> bool:
        before = self._work()
        poll()
        return self._work() != before

    def _work(self) -> tuple[int, ...]:
        return self.tickets, self.alive, self.waiting, len(self.ticks), len(self.realm.agent.jobs)


def loop_of(realm: Realm) -> EventLoop:
    loop = realm.state.get(EVENT_LOOP) or realm.state.setdefault(EVENT_LOOP, EventLoop(realm))
    if open_logs:
        root_barrier(loop)
    return loop


def clock(realm: Realm) -> float:
    """The program reads the steady clock: milliseconds since some moment."""
    loop = loop_of(realm)
    loop.clock_was_read = True
    return loop.real_time()


class RunLoop(Thunk):
    """Run until nothing keeps the program alive, or for that many milliseconds; with None, run no timers at all."""

    __slots__ = ("loop", "deadline")

    catches = True

    def __init__(self, realm: Realm, duration: float | None = INFINITY) -> None:
        self.loop = loop_of(realm)
        self.deadline = duration if duration is None or duration == INFINITY else self.loop.real_time() + duration

    @property
    def _host(self) -> LoopHost:
        return cast("LoopHost", self.loop.realm.agent.host)

    def perform(self) -> Outcome:
        while (outcome := self._next()) is not EMPTY:
            if isinstance(outcome, Thunk):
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
            return self._start(loop.ticks.popleft())
        if agent.jobs:
            return DrainJobs(agent)
        if agent.rejections:
            promise = next(iter(agent.rejections))
            rejected_at, agent.async_context = agent.rejections.pop(promise)
            write_barrier(promise)
            promise.trace = promise.trace or rejected_at
            return self._host.unhandled(promise)
        task = None if self.deadline is None else loop.next_task(self.deadline)
        return EMPTY if task is None else self._start(task.job)

    def _start(self, job: Job) -> Outcome:
        self.loop.job, self.loop.realm.agent.async_context = job, job.async_context
        return job.run()


@record
class _Resume:
    """After the handlers of an uncaught exception. One that throws ends the program."""

    loop: RunLoop

    catches = False

    def returned(self, value: Value) -> Outcome:
        return self.loop

    def threw(self, throw: Throw) -> Outcome:
        raise throw
