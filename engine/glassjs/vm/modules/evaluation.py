"""Module evaluation: a depth-first search with cycles and top-level await (ECMA-262, "Cyclic Module Records").

The specification's recursion is a thunk here, so that module bodies run on the interpreter's own stack.
"""

from __future__ import annotations

from glassjs.record import record
from glassjs.runtime.agent import reserve_stack
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.errors import Throw
from glassjs.runtime.promises import Promise, Reaction
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.trampoline import Outcome, Then, Thunk
from glassjs.runtime.values import Value
from glassjs.vm.modules.records import EVALUATED, EVALUATING, EVALUATING_ASYNC, LINKED, Module

_ASYNC_MODULES: StateKey[int] = StateKey("count of async modules")


@record
class _Visit:
    module: Module
    done: int = 0  # how many of the module's dependencies have been visited


class Evaluate(Thunk):
    """Evaluates to undefined, or to a promise if a top-level await is under way. A failure before that is thrown."""

    __slots__ = ("root", "visits", "unfinished", "count")

    catches = False

    def __init__(self, root: Module) -> None:
        self.root = root
        self.visits: list[_Visit] = []
        self.unfinished: list[Module] = []  # modules whose strongly connected component is not complete yet
        self.count = 0

    def perform(self) -> Outcome:
        if self.root.status is LINKED:
            self._enter(self.root)
        while self.visits:
            visit = self.visits[-1]
            module = visit.module
            if visit.done == len(module.requested):
                return Then(_start(module), self)
            required = module.requested[visit.done]
            if required.status is LINKED:
                self._enter(required)
            elif (error := required.error or required.cycle_root.error) is not None:
                return self.threw(_again(error))
            else:
                _depend(module, required)
                visit.done += 1
        return _result(self.root)

    def returned(self, value: Value) -> Outcome:
        module = self.visits.pop().module
        if isinstance(value, Promise) and module.has_await:
            value.subscribe(_BodyEnded(module, value))
        if module.lowest_index == module.index:
            while module.status is EVALUATING:
                member = self.unfinished.pop()
                write_barrier(member)
                member.status = EVALUATING_ASYNC if member.async_order else EVALUATED
                member.cycle_root = module
        return self

    def threw(self, throw: Throw) -> Outcome:
        for module in self.unfinished:
            write_barrier(module)
            module.status, module.error = EVALUATED, throw
        raise throw

    def _enter(self, module: Module) -> None:
        write_barrier(module)
        module.status = EVALUATING
        self.count = module.index = module.lowest_index = self.count + 1
        self.unfinished.append(module)
        self.visits.append(_Visit(module))


def _depend(module: Module, required: Module) -> None:
    write_barrier(module)
    if required.status is EVALUATING:
        module.lowest_index = min(module.lowest_index, required.lowest_index)
    if required.cycle_root.async_order:
        module.pending += 1
        write_barrier(required.cycle_root)
        required.cycle_root.async_parents.append(module)


def _start(module: Module) -> Outcome:
    if module.pending or module.has_await:
        state = module.realm.state
        write_barrier(module)
        module.async_order = state[_ASYNC_MODULES] = (state.get(_ASYNC_MODULES) or 0) + 1
    return None if module.pending else module.execute()


def _result(module: Module) -> Promise | None:
    root = module.cycle_root
    if root.error is not None:
        raise _again(root.error)
    if root.status is EVALUATING_ASYNC and root.promise is None:
        write_barrier(root)
        root.promise = Promise(root.realm)
    return root.promise if root.status is EVALUATING_ASYNC else None


def _again(error: Throw) -> Throw:
    return rethrow(error.value, error.trace)


def rethrow(value: Value, trace: Value) -> Throw:
    """A throw that still points to where the value was first thrown."""
    throw = Throw(value)
    throw.trace = trace
    return throw


class _BodyEnded(Reaction):
    """When the body of a module with a top-level await ends, runs the modules that were waiting only for that one."""

    __slots__ = ("module", "body", "ready")

    catches = True

    def __init__(self, module: Module, body: Promise) -> None:
        self.module = module
        self.body = body
        self.ready: list[Module] = []  # the next one last

    def run(self) -> Outcome:
        if not self.fulfilled:
            _fail(self.module, rethrow(self.value, self.body.trace))
        elif self.module.status is not EVALUATED:
            _succeed(self.module)
            _gather_ready(self.module, self.ready)
            self.ready.sort(key=lambda module: -module.async_order)
        return self._run_next()

    def _run_next(self) -> Outcome:
        while self.ready and self.ready[-1].status is EVALUATED:
            self.ready.pop()
        return Then(self.ready[-1].execute(), self) if self.ready else None

    def returned(self, value: Value) -> Outcome:
        module = self.ready.pop()
        if module.has_await:
            value.subscribe(_BodyEnded(module, value))
        else:
            _succeed(module)
        return self._run_next()

    def threw(self, throw: Throw) -> Outcome:
        _fail(self.ready.pop(), throw)
        return self._run_next()


def _gather_ready(module: Module, ready: list[Module]) -> None:
    for parent in module.async_parents:
        if parent.pending and parent.error is None and parent.cycle_root.error is None:
            write_barrier(parent)
            parent.pending -= 1
            if not parent.pending:
                ready.append(parent)
                if not parent.has_await:
                    reserve_stack()
                    _gather_ready(parent, ready)


def _succeed(module: Module) -> None:
    write_barrier(module)
    module.status, module.async_order = EVALUATED, 0
    if module.promise is not None:
        module.promise.resolve(None)


def _fail(module: Module, throw: Throw) -> None:
    if module.status is EVALUATED:
        return
    write_barrier(module)
    module.status, module.async_order, module.error = EVALUATED, 0, throw
    if module.promise is not None:
        module.promise.reject_with(throw)
    reserve_stack()
    for parent in module.async_parents:
        _fail(parent, throw)
