"""Linear-scan register allocation: each temporary gets the lowest register that is free for its live range."""

from __future__ import annotations

from bisect import bisect_right
from heapq import heappop, heappush

from glassjs.compiler.ir import Body, FunctionIR, Label, Register
from glassjs.interruption import polled


def allocate_registers(ir: FunctionIR) -> None:
    free: list[int] = []
    busy: list[tuple[int, int]] = []  # when each register is next free
    for temporary, (first, last) in live_ranges(ir.body).items():
        while busy and busy[0][0] < first:
            heappush(free, heappop(busy)[1])
        if free:
            temporary.index = heappop(free)
        else:
            temporary.index = ir.register_count
            ir.register_count += 1
        heappush(busy, (last, temporary.index))


def live_ranges(body: Body) -> dict[Register, list[int]]:
    """Live ranges, by their start. Instruction n reads at 2n and writes at 2n + 1, so it may reuse what it reads."""
    lifetimes: dict[Register, list[int]] = {}
    labels: dict[Label, int] = {}
    loops: dict[int, int] = {}  # from each loop header to its last back edge
    for index, item in enumerate(polled(body)):
        time = 2 * index
        if type(item) is Label:
            labels[item] = time
            written = [item.region.register] if item.region else []
        else:
            opcode, operands = item.opcode, item.operands
            for operand in item.inputs():
                if type(operand) is Register and operand.is_temporary:
                    if operand in lifetimes:
                        lifetimes[operand][1] = time
                    else:
                        lifetimes[operand] = [time, time]
            if opcode.has_label and operands[-1] in labels:
                loops[labels[operands[-1]]] = time + 1
            written = operands[: opcode.out_count]
        for register in written:
            if register.is_temporary:
                lifetimes.setdefault(register, [time + 1, time + 1])[1] = time + 1
    if loops:
        _extend_over_loops(lifetimes, sorted(loops.items()))
    return lifetimes


def _extend_over_loops(lifetimes: dict[Register, list[int]], loops: list[tuple[int, int]]) -> None:
    """A temporary that is set before a loop and used in the loop must stay live through every iteration."""
    starts = [start for start, _ in loops]
    for lifetime in lifetimes.values():
        index = bisect_right(starts, lifetime[0])
        while index < len(loops) and starts[index] <= lifetime[1]:
            lifetime[1] = max(lifetime[1], loops[index][1])
            index += 1
