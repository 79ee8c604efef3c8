"""Translating the blocks of a function, or of a part of one, into a graph of Python lines.

Blocks are visited once, in the order of their pcs, and facts flow forward along the jumps.
"""

from __future__ import annotations

from glassjs.vm.tiers import PARKING
from glassjs.vm.translator.flow import Access, Block
from glassjs.vm.translator.instructions import is_translatable, write_instruction, write_test
from glassjs.vm.translator.loops import declare_facts, enforce_facts, lasting_facts
from glassjs.vm.translator.metering import Meter
from glassjs.vm.translator.profile import Profile
from glassjs.vm.translator.rules.conditions import Condition
from glassjs.vm.translator.structure import COLD, GUARD, PLANNED, Line, Node, Untranslatable
from glassjs.vm.translator.writer import Facts, Writer

_ORDERS = 4  # to each pc: the way into a loop, the block, and two for the ends of its jumps


class Region:
    """The code from `start` up to `end` that can be reached without parking the frame or catching a throw."""

    def __init__(self, w: Writer, profile: Profile, start: int, end: int, omits_cold_code: bool) -> None:
        self.w = w
        self.profile = profile
        self.flow = profile.flow
        self.start, self.end = start, end
        self.omits_cold_code = omits_cold_code
        self.nodes: dict[int, Node] = {}
        self.arriving: dict[int, Facts] = {}
        self.declared: dict[int, Facts] = {}  # by the start of each loop
        self.exits: list[tuple[Node, int, int]] = []  # where a frame is handed back: a node, a pc, the live registers
        self.sizes: dict[int, int] = {}  # how many instructions of each block were translated

    def write(self, facts: Facts) -> list[Node]:
        self._node(_ORDERS * self.start)
        self.arriving[self.start] = facts
        for block in self.flow.blocks.values():
            if block.start in self.arriving:
                self._write_block(block)
        for start in self.declared:
            self._guard_loop(start)
        return list(self.nodes.values())

    def _node(self, order: int) -> Node:
        return self.nodes.get(order) or self.nodes.setdefault(order, Node(order))

    def _write_block(self, block: Block) -> None:
        w, node = self.w, self.nodes[_ORDERS * block.start]
        w.start(block, node.lines, self.arriving.pop(block.start))
        if block.start in self.flow.loops:
            node = self._open_loop(block, node)
        w.loop_depth = sum(start <= block.start < self.flow.loops[start].end for start in self.declared)
        for count, access in enumerate(block.steps, 1):
            self.sizes[block.start] = count
            if not self._write_step(node, access):
                return
        last = block.steps[-1]
        if last.instruction.opcode.falls_through:
            w.settle(block.end, last.live_after)
            self._go(node, block.end)

    def _write_step(self, node: Node, access: Access) -> bool:
        """Answers whether the block goes on."""
        w, name = self.w, access.name
        w.access, w.pc = access, access.pc
        w.seen = None if access.pc in w.distrusted else self.profile.seen.get(access.pc)
        if w.has_frame and (name in PARKING or name == "return"):
            w.settle(access.pc, access.reads | access.live_after)
            self.exits.append((node, access.pc, access.reads | access.live_after))
        elif self._is_cold(access.pc):
            w.emit("raise Leave", COLD)
        elif name == "jump":
            w.settle(access.target, access.live_after)
            self._go(node, access.target)
        elif access.target >= 0:
            self._write_branch(node, access)
        elif is_translatable(name):
            write_instruction(w)
            return True
        else:
            w.emit("raise Leave", PLANNED)
        return False

    def _is_cold(self, pc: int) -> bool:
        return self.omits_cold_code and pc not in self.profile.seen

    def _write_branch(self, node: Node, access: Access) -> None:
        w = self.w
        if any(access.live_after >> register & 1 for register in w.pending):
            w.settle(access.pc, access.reads | access.live_after)
        condition, node.is_pure = write_test(w)
        node.condition = Line(condition.text, access.pc, w.restart, GUARD)
        targets = [access.target, access.instruction.next_pc]
        if "unless" in access.name or access.name == "jump_if_false":
            targets.reverse()
        learnt = (condition.if_true, condition.if_false) if isinstance(condition, Condition) else ({}, {})
        facts = w.facts
        for way, (target, more) in enumerate(zip(targets, learnt, strict=True)):
            stub = Node(_ORDERS * access.pc + 2 + way)
            w.start(self.flow.blocks[target], stub.lines, {**facts, **more})
            self._go(stub, target)
            if stub.lines or not stub.successors:
                self.nodes[stub.order] = stub
                node.successors.append(stub)
            else:
                node.successors += stub.successors
        if node.successors[0] is node.successors[1]:
            node.lines.append(node.condition)
            node.condition, node.successors = None, node.successors[:1]

    def _go(self, node: Node, target: int) -> None:
        """End a node, all of whose registers are in their locals, with a jump."""
        w, block = self.w, self.flow.blocks[target]
        w.start(block, node.lines, w.facts)
        if not self.start <= target < self.end:
            self.exits.append((node, target, block.live))
        elif _ORDERS * target < node.order:
            if target not in self.declared:
                raise Untranslatable("a jump into the middle of a loop")
            enforce_facts(w, self.declared[target])
            node.successors = [self.nodes[_ORDERS * target + 1]]
        elif self._is_cold(target):
            w.emit("raise Leave", COLD)
        else:
            node.successors = [self._node(_ORDERS * target)]
            self.arriving[target] = _joined(self.arriving.get(target), w.facts, block.live)

    def _open_loop(self, block: Block, entrance: Node) -> Node:
        w, start, loop = self.w, block.start, self.flow.loops[block.start]
        samples = {} if start in w.distrusted else self.profile.at_loops.get(start, {})
        declared = self.declared[start] = declare_facts(w, loop, samples)
        enforce_facts(w, declared)
        node = self._node(entrance.order + 1)
        entrance.successors = [node]
        w.start(block, node.lines, lasting_facts(w, loop, block.live) | declared)
        return node

    def _guard_loop(self, start: int) -> None:
        """Let a supervisor, or whoever turns translation off, get control."""
        w, node = self.w, self.nodes[_ORDERS * start + 1]
        if w.is_metered:
            meter = Meter(w.names, self.weight(start, self.flow.loops[start].end))
            node.head = Line(f"for _ in {meter.name}:", start, start, PLANNED)
            node.ending = Line("raise Leave", start, start, PLANNED)
        else:
            node.lines.insert(0, Line("assert live", start, start, PLANNED))

    def weight(self, start: int, end: int, owner: int | None = None) -> int:
        """How many instructions one pass may take, apart from the loops inside, which count for themselves."""
        owner = start if owner is None else owner
        inner = [self.flow.loops[pc] for pc in self.declared if start <= pc < end and pc != owner]
        blocks = (pc for pc in self.sizes if start <= pc < end)
        return sum(self.sizes[pc] for pc in blocks if not any(loop.start <= pc < loop.end for loop in inner))


def _joined(known: Facts | None, facts: Facts, live: int) -> Facts:
    if known is None:
        return {name: fact for name, fact in facts.items() if name[1:].isdigit() and _is_live(name, live)}
    return {
        name: fact if fact == facts[name] else fact.join(facts[name]) for name, fact in known.items() if name in facts
    }


def _is_live(name: str, live: int) -> bool:
    return name[0] == "r" and bool(live >> int(name[1:]) & 1)
