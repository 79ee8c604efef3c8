"""The event loop's queues, its I/O handles and the async context. A program's fake timers do not replace these."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from glassjs.host.event_loop import EventLoop, Task, callback_job, loop_of
from glassjs.host.node import timers
from glassjs.host.node.binding import Binding, from_plain
from glassjs.host.node.host import host_of
from glassjs.record import record
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.jobs import Job
from glassjs.runtime.trampoline import Call, Outcome
from glassjs.runtime.values import Value

if TYPE_CHECKING:
    from glassjs.host.node.reactor import Event

api = Binding("loop")
api.include(timers.exports)


@api.method("nextTick", 1)
def next_tick(fn: NativeFunction, this: Value, callback: Value = None, *arguments: Value) -> None:
    host_of(fn.realm).queue_tick(loop_of(fn.realm), callback_job(callback, None, arguments))


@api.method("complete", 1)
def complete(fn: NativeFunction, this: Value, callback: Value, *arguments: Value) -> None:
    """Call it in the next I/O phase: for work that is done at once, and must look as if a thread had done it."""
    loop = loop_of(fn.realm)
    loop.enqueue(loop.completions, Task(callback_job(callback, None, arguments)))


@api.method("openHandle", 1)
def open_handle(fn: NativeFunction, this: Value, listener: Value) -> int:
    """A number under which the reactor can post events for `listener(name, ...arguments)`."""
    return loop_of(fn.realm).open_handle(callback_job(listener))


@api.method("keepAlive", 2)
def keep_alive(fn: NativeFunction, this: Value, handle: int, keeps_alive: bool) -> None:
    """Whether the program goes on running for the handle's sake, as a new one has it."""
    loop_of(fn.realm).set_handle_keeps_alive(handle, keeps_alive)


@api.method("closeHandle", 2)
def close_handle(fn: NativeFunction, this: Value, handle: int, callback: Value = None) -> None:
    """Also closes the reactor's resource. The listener gets no more events; the callback runs in the closing phase."""
    loop, host = loop_of(fn.realm), host_of(fn.realm)
    loop.close_handle(handle)
    host.effect(host.reactor.close, handle)
    if callback is not None:
        loop.enqueue(loop.closing, Task(callback_job(callback)))


@api.method("timeWaited", 0)
def time_waited(fn: NativeFunction, this: Value) -> float:
    return loop_of(fn.realm).time_waited


@api.method("activeResources", 0)
def active_resources(fn: NativeFunction, this: Value, *_: Value) -> Value:
    """A name for each thing that keeps the program running. The loop does not know the kinds of its handles."""
    loop = loop_of(fn.realm)
    due = [task for _, ticket, task in loop.timers if ticket == task.ticket]
    queues: dict[str, Iterable[Task]] = {"FSReqCallback": loop.completions, "CloseReq": loop.closing, "Timeout": due}
    queues["Immediate"] = [*loop.ready, *loop.immediates]
    waiting = [name for name, tasks in queues.items() for task in tasks if task.ticket and task.keeps_alive]
    return fn.realm.new_array([*("HandleWrap" for each in loop.handles.values() if each.keeps_alive), *waiting])


@record
class IOEvent(Job):
    loop: EventLoop
    event: Event

    def run(self) -> Outcome:
        number, *arguments = self.event
        handle, realm = self.loop.handles.get(number), self.loop.realm
        if handle is None:  # an earlier event of the same phase has closed it
            return None
        realm.agent.async_context = handle.listener.async_context
        return Call(handle.listener.function, None, [from_plain(realm, argument) for argument in arguments])


@api.method("getAsyncContext", 0)
def get_async_context(fn: NativeFunction, this: Value) -> Value:
    return fn.realm.agent.async_context


@api.method("setAsyncContext", 1)
def set_async_context(fn: NativeFunction, this: Value, context: Value = None) -> None:
    fn.realm.agent.async_context = context
