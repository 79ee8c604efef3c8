"""Abstract interpretation of a region of basic blocks, which emits a control-flow graph of Python lines.

Blocks are visited once, in the order of their pcs, and static types flow forward along the jumps. A generator may
resume in the middle of a loop, which Python cannot enter there. Then the rest of that iteration is peeled: the back
edge leads to a second copy of the code, a *lap*, in which the loop is entered at its header. A *place* is a pc in one
lap.
"""

from __future__ import annotations

from functools import lru_cache
from heapq import heappop, heappush

from glassjs.bytecode.artifact import CATCH, ExceptionHandler
from glassjs.bytecode.opcodes import Op
from glassjs.record import record
from glassjs.vm.jit.counting import CHARGE_LOOP, one_instruction
from glassjs.vm.jit.debug_code import DebugInfo
from glassjs.vm.jit.flow import Block, FlowInstruction
from glassjs.vm.jit.inlining import write_instruction
from glassjs.vm.jit.instructions import is_compilable, write_test
from glassjs.vm.jit.loop_invariants import guard_types, invariant_types, speculate_types
from glassjs.vm.jit.rules.conditions import narrowings
from glassjs.vm.jit.rules.suspension import suspension_lines
from glassjs.vm.jit.safepoints import FuelCounter
from glassjs.vm.jit.structuring import CALLING, COLD, GUARD, PLANNED, STOP, Line, Node, NotCompilable
from glassjs.vm.jit.switches import matches_any, run_of_cases
from glassjs.vm.jit.type_feedback import FeedbackVector
from glassjs.vm.jit.writer import OSR, LocalTypes, Writer

_LARGEST = 10_000  # instructions in a region; no limit can interrupt CPython's compiler
_ORDERS = 4  # node numbers for each place: a loop's preheader, the block, and one for each of its two outgoing edges


@record
class Spill:
    """A node that ends by storing registers in a frame. The set is known only when all the code is written."""

    node: Node
    wanted: int
    before: list[Line]
    after: list[Line]


class Region:
    """The code that is reachable from `start` without suspending. A rare throw is left to the interpreter."""

    def __init__(self, w: Writer, vector: FeedbackVector, start: int, omits_cold_code: bool) -> None:
        self.w = w
        self.vector = vector
        self.flow = vector.flow
        self.start = self.floor = start  # `floor` is where the current lap starts
        self.length = len(w.code.bytecode)
        self.omits_cold_code = omits_cold_code
        self.nodes: dict[int, Node] = {}
        self.arriving: dict[int, LocalTypes] = {}  # by place, like the next two
        self.declared: dict[int, LocalTypes] = {}
        self.sizes: dict[int, int] = {}  # how many instructions of a block were compiled
        self.waiting: list[int] = []
        self.spills: list[Spill] = []
        self.current_place = start  # the place of the block that is being written
        self.following: dict[int, set[int]] = {}  # successors by place, in the order of writing; without back edges
        self.calling: set[int] = set()  # the places of blocks that may run other JavaScript
        self.changing: set[int] = set()  # those of blocks that have a side effect
        self.checks_depth = False
        self.reads = self.size = 0

    def write(self, types: LocalTypes) -> list[Node]:
        self._arrive(self.start, types)
        while self.waiting:
            place = self.current_place = heappop(self.waiting)
            lap, pc = divmod(place, self.length)
            self.floor = self.start - lap
            self.following[place], self.w.runs_javascript, self.w.has_effects = set(), False, False
            self._write_block(place, self.flow.blocks[pc])
            if self.w.runs_javascript:
                self.calling.add(place)
            if self.w.has_effects:
                self.changing.add(place)
        for place in self.declared:
            self._guard_loop(place)
        return list(self.nodes.values())

    def _place(self, pc: int) -> int:
        return (self.start - min(self.floor, pc)) * self.length + pc

    def _arrive(self, place: int, types: LocalTypes) -> Node:
        known = self.arriving.get(place)
        if known is None:
            heappush(self.waiting, place)
            self.nodes[_ORDERS * place] = Node(_ORDERS * place)
        self.arriving[place] = _joined(known, types, self.flow.blocks[place % self.length].live)
        return self.nodes[_ORDERS * place]

    def _write_block(self, place: int, block: Block) -> None:
        w, node = self.w, self.nodes[_ORDERS * place]
        if w.debug is not None:
            w.debug.counter.start_block(block.start)
        w.start(block, node.lines, self.arriving.pop(place))
        if block.start in self.flow.loops:
            node = self._open_loop(place, block, node)
        w.is_in_loop = bool(self.declared) and any(place in self._extent(start) for start in self.declared)
        handler = w.code.handler_at(block.start)
        w.catcher = handler if handler and handler.target in self.vector.slots and w.debug is None else None
        inlined_before = w.inlined
        for count, instruction in enumerate(block.instructions, 1):
            self.sizes[place] = count + w.inlined - inlined_before
            if not self._write_instruction(node, instruction):
                return
            if w.catcher is not None and w.if_caught is not None:
                node = self._write_catch(node, block, w.catcher, w.if_caught)
        last = block.instructions[-1]
        if last.opcode.falls_through:
            w.flush(block.end, last.live_after)
            self._go(node, block.end)

    def _write_instruction(self, node: Node, instruction: FlowInstruction) -> bool:
        """Returns whether the block continues after the instruction."""
        w, opcode = self.w, instruction.opcode
        w.instruction, w.pc = instruction, instruction.pc
        w.feedback = None if instruction.pc in w.no_speculation else self.vector.slots.get(instruction.pc)
        self.reads |= instruction.reads
        self.size += 1
        if self.size > _LARGEST:
            raise NotCompilable(f"it has more than {_LARGEST} instructions")
        if w.debug is not None and not self._begin_debugged(w.debug, instruction):
            w.emit("raise Bailout", STOP)
        elif w.mode is OSR and (opcode.suspends or opcode is Op.RETURN):
            w.flush(instruction.pc, instruction.reads | instruction.live_after)
            self._hand_back(
                node,
                instruction.pc,
                instruction.reads
                | (instruction.live_after | w.pinned) * (opcode is not Op.RETURN or w.debug is not None),
                is_begun=True,
            )
        elif w.feedback is None and self._is_cold(instruction.pc):
            w.emit("raise Bailout", COLD)
        elif opcode.suspends and opcode is not Op.END_LINKING:
            w.flush(instruction.pc, instruction.reads | instruction.live_after)
            self.spills.append(
                Spill(node, instruction.live_after & ~instruction.writes | w.pinned, *suspension_lines(w))
            )
        elif opcode is Op.THROW and w.catcher is not None and w.catcher.kind == CATCH:
            w.pending = {w.catcher.register: w.read(instruction.inputs[0])}
            w.flush(w.catcher.target, 0)
            self._go(node, w.catcher.target)
        elif opcode is Op.JUMP:
            w.flush(instruction.target, instruction.live_after)
            self._go(node, instruction.target)
        elif instruction.target >= 0:
            self._write_branch(node, instruction)
        elif is_compilable(w, opcode):
            write_instruction(w)
            return True
        else:
            w.emit("raise Bailout", PLANNED)
        return False

    def _begin_debugged(self, debug: DebugInfo, instruction: FlowInstruction) -> bool:
        """Returns whether JIT code may run the instruction."""
        debug.compiled.add(instruction.pc)
        debug.written |= instruction.writes
        debug.counter.begin_instruction(self.w.loaded.handler_table.counted.get(instruction.pc))
        if instruction.pc in debug.stops:
            return False
        if self.w.scopes is not None:
            self.w.scopes.arrive(instruction.pc)
        return True

    def _write_catch(self, node: Node, block: Block, handler: ExceptionHandler, if_caught: LocalTypes) -> Node:
        """Branch after a line that may have caught a throw. Returns the node for the rest of the block."""
        w, instruction, types = self.w, self.w.instruction, self.w.types
        node.condition, node.is_pure = Line("caught", instruction.pc, w.resume_pc), False
        caught, going_on = node.successors = [self._stub(instruction, way) for way in (0, 1)]
        self.nodes |= {caught.order: caught, going_on.order: going_on}
        w.if_caught = None
        w.start(self.flow.blocks[handler.target], caught.lines, if_caught)
        wanted = "caught.value" if handler.kind == CATCH else "caught"
        w.perform(f"{w.result(register=handler.register)} = {wanted}; caught = None")
        w.flush(handler.target, 0)
        w.check_valid()
        self._go(caught, handler.target)
        w.start(block, going_on.lines, types)
        w.flush(instruction.next_pc, instruction.live_after)
        w.check_valid()
        return going_on

    def _stub(self, instruction: FlowInstruction, way: int) -> Node:
        return Node(_ORDERS * self._place(instruction.pc) + 2 + way)

    def _hand_back(self, node: Node, pc: int, wanted: int, is_begun: bool = False) -> None:
        charge = [] if self.w.debug is None else [Line(self.w.debug.counter.charge(is_begun))]
        self.spills.append(Spill(node, wanted, [], [*charge, Line(f"return {pc}")]))

    def _is_cold(self, pc: int) -> bool:
        return self.omits_cold_code and pc not in self.vector.slots and not self.vector.is_worth_compiling(pc)

    def _write_branch(self, node: Node, instruction: FlowInstruction) -> None:
        w = self.w
        if any(instruction.live_after >> register & 1 for register in w.pending):
            w.flush(instruction.pc, instruction.reads | instruction.live_after)
        targets: list[int | None] = [instruction.target, instruction.next_pc]
        if cases := run_of_cases(w, self._is_cold):
            condition = matches_any(w, cases)
            targets = [None if self._is_cold(instruction.target) else instruction.target, cases[-1].next_pc]
            if w.debug is not None:
                w.debug.compiled.update(each.pc for each in cases)
                for each in cases[1:]:
                    w.debug.counter.add(one_instruction(w.loaded.handler_table.counted.get(each.pc)))
        else:
            condition, node.is_pure = write_test(w)
        if instruction.opcode.is_negated:
            targets.reverse()
        if condition.text in ("True", "False"):
            self._go(node, targets[condition.text == "False"])
            return
        is_waiting = w.debug is not None and not node.is_pure
        node.condition = w.line(condition.text, CALLING if is_waiting else GUARD)
        types, count = w.types, None if w.debug is None else w.debug.counter.count
        for way, (target, more) in enumerate(zip(targets, narrowings(condition), strict=True)):
            stub, w.types = self._stub(instruction, way), types | more
            if w.debug is not None and count is not None:
                w.debug.counter.count = count
            if is_waiting and target is not None:
                w.start(self.flow.blocks[target], stub.lines, w.types)
                w.check_valid()
            self._go(stub, target)
            if stub.lines or not stub.successors:
                self.nodes[stub.order] = stub
                node.successors.append(stub)
            else:
                node.successors += stub.successors
        if node.successors[0] is node.successors[1]:
            node.lines.append(node.condition)
            node.condition, node.successors = None, node.successors[:1]

    def _go(self, node: Node, target: int | None) -> None:
        """End a node, all of whose registers are in their locals, with a jump. None stands for any cold target."""
        if target is None:
            node.lines.append(Line("raise Bailout", self.w.pc, self.w.resume_pc, COLD))
            return
        w, block, place = self.w, self.flow.blocks[target], self._place(target)
        w.start(block, node.lines, w.types)
        if w.mode is OSR and target not in self._extent(self.start):
            self._hand_back(node, target, block.live | block.pinned)
        elif _ORDERS * place < node.order:
            if place not in self.declared:
                raise NotCompilable("a jump into the middle of a loop")
            guard_types(w, self.declared[place])
            node.successors = [self.nodes[_ORDERS * place + 1]]
        elif self._is_cold(target):
            w.emit("raise Bailout", COLD)
        else:
            node.successors = [self._arrive(place, w.types)]
            self.following[self.current_place].add(place)

    def _extent(self, place: int) -> range:
        loop = self.flow.loops[place % self.length]
        return range(place, place + loop.end - loop.start)

    def _open_loop(self, place: int, block: Block, entrance: Node) -> Node:
        w, loop = self.w, self.flow.loops[block.start]
        is_hoisting = block.start not in w.no_speculation and not loop.suspends
        declared = speculate_types(w, loop, self.vector.at_loops.get(block.start, {})) if is_hoisting else {}
        guard_types(w, declared, is_entrance=True)
        self.declared[place] = declared
        self.reads |= sum(1 << int(name[1:]) for name in declared)
        node = self.nodes[entrance.order + 1] = Node(entrance.order + 1)
        entrance.successors = [node]
        w.start(block, node.lines, invariant_types(w, loop, block.live) | declared)
        if w.debug is not None:
            w.debug.counter.start_loop()
        return node

    def _guard_loop(self, place: int) -> None:
        """Add a safepoint to a loop, where a supervisor gets control or invalidated code bails out."""
        w, node, pc = self.w, self.nodes[_ORDERS * place + 1], place % self.length
        if w.has_safepoints and w.debug is None:
            node.head = Line(f"for _ in {FuelCounter(w.names, self.weight(place)).name}:", pc, pc, PLANNED)
            node.ending = Line("raise Bailout", pc, pc, PLANNED)
        else:
            node.head = Line("while True:", pc, pc, PLANNED)
            node.opening = Line("assert valid" if w.debug is None else CHARGE_LOOP, pc, pc, PLANNED)

    def add_call_safepoint(self) -> None:
        """Charge for one run of the region."""
        self._add_before(self.calling, f"next({FuelCounter(self.w.names, self.weight()).name})")

    def add_depth_check(self, *texts: str) -> None:
        """Count the call before it has any side effect, unless that has to be done in the prologue."""
        self.checks_depth = self._latest_place_before(self.calling | self.changing) != self.start
        if self.checks_depth:
            self._add_before(self.calling | self.changing, *texts)

    def _add_before(self, places: set[int], *texts: str) -> None:
        place = self._latest_place_before(places)
        pc = place % self.length
        self.nodes[_ORDERS * place].lines[:0] = [Line(text, pc, pc, PLANNED) for text in texts]

    def _latest_place_before(self, places: set[int]) -> int:
        """Where a line precedes all these places and all loops, but not the base case of a recursion."""
        busy = places | self.declared.keys()
        leading = set(busy)
        for place, following in reversed(self.following.items()):
            if following & leading:
                leading.add(place)
        place = self.start
        while place not in busy and len(ways := self.following[place] & leading) == 1:
            (place,) = ways
        return place

    def weight(self, loop: int | None = None) -> int:
        """How many instructions one pass of a loop, or of the region, may take. Inner loops count for themselves."""
        inside = range(1 << 62) if loop is None else self._extent(loop)
        inner = [self._extent(place) for place in self.declared if place in inside and place != loop]
        places = (place for place in self.sizes if place in inside)
        return sum(self.sizes[place] for place in places if not any(place in extent for extent in inner))


def _joined(known: LocalTypes | None, types: LocalTypes, live: int) -> LocalTypes:
    if known is None:
        return {name: type_ for name, type_ in types.items() if live & _register_bit(name)}
    common = ((name, type_, types[name]) for name, type_ in known.items() if name in types)
    return {name: type_ if type_ is other else type_.join(other) for name, type_, other in common}


@lru_cache(maxsize=1024)
def _register_bit(name: str) -> int:
    return 1 << int(name[1:]) if name[0] == "r" and name[1:].isdigit() else 0
