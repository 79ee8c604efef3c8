"""Hotness counters, which decide when to tier up. Until some code is warm, the JIT is not even imported."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glassjs.runtime.values import Value
from glassjs.vm.interpreter.handler_table import TIERING, Wrapper

if TYPE_CHECKING:
    from glassjs.vm.closures import Closure, InstructionHandler, LoadedFunction
    from glassjs.vm.frames import Frame, Resumption
    from glassjs.vm.jit.tiering import WarmFunction

SAMPLES: Final = 12  # runs that record type feedback before compiling; a function is *warm* from the first of them
_RUNS_BEFORE_CACHED_CODE: Final = 4  # they fill the inline caches, on which JIT code relies
_ITERATIONS_BEFORE_CACHED_CODE: Final = 10
_NEVER_HOT: Final = -(1 << 60)
_LENGTH_WORTH_A_THRESHOLD: Final = 500  # of bytecode: warming a loop analyses all of its function
_SHORT: Final = 1.25  # as an `effort`


def effort(length: int) -> float:
    """The factor on the threshold for bytecode of this length: a pass through long code uses little of its JIT code."""
    return min(1 + length / 400, 4)


def effort_to_warm(loaded: LoadedFunction, loop_length: int) -> float:
    return effort(loop_length) + len(loaded.handlers) / _LENGTH_WORTH_A_THRESHOLD


def runs_jit_code(function: Closure, is_construct: bool) -> bool:
    """Count a call. Returns whether the closure's `call` or `construct` is now JIT code."""
    loaded = function.loaded
    agent, warm = loaded.realm.agent, loaded.warm
    threshold = agent.threshold
    if agent.debug_mode is not None and not agent.debug_mode.has_budget():
        return False
    if warm is None:
        loaded.heat += 1
        if threshold is None:
            return False
        is_cold = loaded.heat <= threshold * loaded.effort - SAMPLES
        if is_cold and not (loaded.heat == _RUNS_BEFORE_CACHED_CODE and _finds_cached_code(loaded)):
            return False
    if threshold is None or (agent.frame is not None and agent.frame.depth + agent.depth >= agent.deep):
        return False
    if warm is not None and function.call is warm.call and not is_construct:
        return True
    return warmed(loaded).prepare_call(function, is_construct, threshold)


def jit_resumption(frame: Frame) -> Resumption | None:
    """Count a resumption of a suspended frame. Returns the JIT code for that resumption, or None."""
    loaded = frame.loaded
    agent = loaded.realm.agent
    threshold = agent.threshold
    if agent.debug_mode is not None and not agent.debug_mode.has_budget():
        return None
    loaded.heat += 1
    if threshold is None or agent.top_frame.depth + agent.depth >= agent.deep:
        return None
    is_cold = loaded.warm is None and loaded.heat <= threshold * loaded.effort - SAMPLES
    if is_cold and not (loaded.heat == _RUNS_BEFORE_CACHED_CODE and _finds_cached_code(loaded)):
        return None
    return warmed(loaded).prepare_resumption(frame.pc, threshold)


def keep_interpreted(loaded: LoadedFunction) -> None:
    """From now on, all calls of the function begin in the interpreter."""
    if loaded.heat >= 0 and loaded.warm is not None:
        loaded.warm.refuse_calls()
    loaded.heat = _NEVER_HOT


def warm_early(loaded: LoadedFunction) -> None:
    """Record type feedback in a short function that a warm one calls, so that it can be inlined there."""
    if loaded.warm is None and loaded.heat and loaded.effort < _SHORT and loaded.realm.agent.threshold:
        warmed(loaded).is_early = True


def shares_jit_code(loaded: LoadedFunction) -> bool:
    """Whether JIT code goes to the cache and comes from it. Not if anything can tell which tier has done the work."""
    agent, entry = loaded.realm.agent, loaded.artifact.cache_entry
    if entry is None or (entry.folder is not None and agent.host.cache is None):
        return False
    if agent.jit is not None and agent.jit.observer is not None:
        return False
    return agent.debug_mode is not None or (agent.log is None and not agent.supervisors)  # debug mode counts exactly


def cached_entry_points(loaded: LoadedFunction) -> object:
    """The name of the item in the artifact's cache entry that has the function's JIT code."""
    return "jit" if loaded.realm.agent.debug_mode is None else "jit in debug mode", loaded.info.index


def _finds_cached_code(loaded: LoadedFunction) -> bool:
    """If an earlier process has compiled the function, give it entry points now, though it records no feedback."""
    entry = loaded.artifact.cache_entry
    if entry is None or cached_entry_points(loaded) not in entry.items or not shares_jit_code(loaded):
        return False
    warmed(loaded, records=False)
    return True


def warmed(loaded: LoadedFunction, records: bool = True) -> WarmFunction:
    if loaded.warm is None:
        from glassjs.vm.interpreter.decoder import decode
        from glassjs.vm.jit.tiering import WarmFunction

        if loaded.incoming < 0:
            decode(loaded)
        loaded.warm = WarmFunction(loaded)
        if records:
            loaded.warm.start_recording()
    return loaded.warm


def install_loop_counters(loaded: LoadedFunction, back_edges: dict[int, int]) -> None:
    """Count iterations at each loop header. When the function is warm, OSR entries replace the counters."""
    for pc, end in back_edges.items():
        loaded.handler_table.patch(pc, TIERING, _counting(loaded, pc, effort_to_warm(loaded, end - pc)))
    loaded.effort = effort(len(loaded.handlers))


def _counting(loaded: LoadedFunction, pc: int, loop_effort: float) -> Wrapper:
    agent, heat = loaded.realm.agent, 0

    def wrap(handler: InstructionHandler) -> InstructionHandler:
        def count(r: list[Value]) -> int:
            nonlocal heat
            heat += 1
            threshold = agent.threshold
            if threshold is None:
                return handler(r)
            is_cold = heat <= threshold * loop_effort - SAMPLES
            if is_cold and not (heat == _ITERATIONS_BEFORE_CACHED_CODE and _finds_cached_code(loaded)):
                return handler(r)
            if agent.debug_mode is not None and not agent.debug_mode.has_budget():
                return handler(r)
            from glassjs.vm.jit.on_stack_replacement import osr_entry

            warm = warmed(loaded)
            return osr_entry(warm, pc, warm.handler_at(pc))(r)

        return count

    return wrap
