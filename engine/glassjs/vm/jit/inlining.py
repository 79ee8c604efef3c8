"""Inlining of small functions, at call sites whose type feedback shows only a few functions.

An inlined call needs no frame, because nothing can see it half done. On each path that has run, the callee calls
nothing that is not inlined in turn, cannot throw, and has at most one side effect, after which nothing can fail. So
whatever goes wrong inside it is a bailout to before the call, and the interpreter makes the call again, with a frame.
Filling in an object that the call itself has made does not count as a side effect, so constructors are inlined too.

The callee's registers get no locals: they are all pending expressions. Its branches become a tree of `if` statements.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from typing import Any, NoReturn

from glassjs.bytecode.opcodes import Op
from glassjs.runtime.values import EMPTY
from glassjs.vm.closures import LoadedFunction
from glassjs.vm.jit.array_callbacks import array_method, write_loop
from glassjs.vm.jit.counting import Count, one_instruction
from glassjs.vm.jit.escape_analysis import VirtualObjects
from glassjs.vm.jit.flow import FlowInstruction, members
from glassjs.vm.jit.instructions import apply_rule, is_compilable, read_operands, write_test
from glassjs.vm.jit.rules.calls import constructed, new_this_lines
from glassjs.vm.jit.rules.conditions import narrowings
from glassjs.vm.jit.rules.properties import find_getter, named_holder
from glassjs.vm.jit.structuring import GUARD
from glassjs.vm.jit.type_feedback import ACCESSOR, OWN_ACCESSOR, FeedbackVector, TypeFeedback
from glassjs.vm.jit.type_inference import AN_OBJECT, ANYTHING, BOOL, OBJECT, Expr, StaticType
from glassjs.vm.jit.writer import INLINE, Writer

_LARGEST_CALL = 40  # instructions for one call site, with those of the calls inside it
_MOST_IN_REGION = 400
_FEWEST_CALLS = 3  # that a site has made while its function was warm
_NEEDS_FRAME = Op.GET_ITERATOR, Op.START_ASYNC
_STORES = Op.SET_PROPERTY, Op.DEFINE_FIELD, Op.SET_PRIVATE, Op.DEFINE_PRIVATE


class NotInlinable(Exception):
    pass


def write_instruction(w: Writer) -> None:
    operands, feedback = read_operands(w), w.feedback
    if feedback is not None and feedback.callees:
        if w.instruction.opcode is not Op.GET_PROPERTY:
            if _inline(w, feedback, *operands):
                return
        elif feedback.places in (ACCESSOR, OWN_ACCESSOR) and feedback.only(OBJECT):
            target = operands[0] = named_holder(w, operands[0])
            if _inline(w, feedback, find_getter(w, feedback, target, operands[1]), target, []):
                return
    apply_rule(w, operands)


def _inline(w: Writer, feedback: TypeFeedback, callee: Expr, *operands: Any) -> bool:
    """Returns whether the call was inlined. If not, nothing has been written."""
    *receiver, arguments = operands  # the receiver is `this`, or for `super()` the new target
    # the loop of an array method would have no safepoint
    method = None if w.has_safepoints else array_method(w, feedback, len(arguments))
    vectors = _candidates(w, feedback.callees if method is None else (feedback.callback,))
    if not vectors or feedback.calls < _FEWEST_CALLS or w.inlined > _MOST_IN_REGION:
        return False
    inner = InlineWriter(w, vectors[0])
    try:
        if method is not None:
            result = write_loop(inner, method, feedback.callees[0], callee, receiver[0], arguments)
        elif len(vectors) > 1:
            result = inner.write_dispatch(vectors, w.instruction, callee, receiver, arguments)
        else:
            result = inner.write_any(w.instruction, inner.guard_callee(callee), receiver, arguments)
    except NotInlinable:
        if w.mode is not INLINE and method is None and len(vectors) == 1:  # otherwise it may suit another site
            vectors[0].is_inlinable = False
        return False
    w.temporaries, w.inlined = inner.temporaries, inner.inlined
    w.types.update(inner.types)
    if isinstance(w, InlineWriter):
        w.count = w.count.followed_by(inner.total())
    elif w.debug is not None:
        w.debug.counter.add(inner.total())
    if isinstance(w, InlineWriter):  # its pending values may read a fresh object that the call stores to
        w.stores_to_fresh = not inner.has_effects
    if inner.has_effects or (inner.has_stores and isinstance(w, InlineWriter)):
        w.perform(*inner.texts, *([f"{w.result(result.type)} = {result}"] if w.is_used else []))
    else:
        for text in inner.texts:
            w.emit(text)
        w.define(result)
    return True


def _candidates(w: Writer, callees: tuple[LoadedFunction, ...]) -> list[FeedbackVector]:
    """The feedback of all the callees, or of none."""
    vectors = [
        each.warm.feedback_vector for each in callees if each.realm is w.realm and each.warm and each.warm.is_recording
    ]
    if w.debug is not None and any(each.handler_table.stops() for each in callees if each.warm):
        return []
    return vectors if len(vectors) == len(callees) and all(map(_is_candidate, vectors)) else []


def _is_candidate(vector: FeedbackVector) -> bool:
    code = vector.flow.code
    is_small = vector.is_inlinable and 0 < len(vector.slots) <= _LARGEST_CALL and not vector.no_speculation
    return is_small and not (code.handlers or vector.flow.suspends or len(code.slots) > len(code.info.captures))


class InlineWriter(Writer):
    """Writes one inlined call, as text for the caller's writer."""

    def __init__(self, caller: Writer, vector: FeedbackVector) -> None:
        super().__init__(vector, caller.names, INLINE, VirtualObjects(vector, False, has_arguments=False))
        self.vector = vector
        self.types, self.temporaries, self.inlined = dict(caller.types), caller.temporaries, caller.inlined
        self.limit: int = caller.limit if isinstance(caller, InlineWriter) else self.inlined + _LARGEST_CALL
        self.texts: list[str] = []
        self.indent = ""
        self.this = self.constant(None)
        # The locals of objects that the call has made. A bailout abandons them, so a store to one is no side effect.
        self.fresh: set[str] = caller.fresh if isinstance(caller, InlineWriter) else set()
        self.stores_to_fresh = False  # whether the current instruction does
        self.has_stores = self.has_branched = False
        self.is_past_effect = False  # on the current path
        self.returned = self.temporary()
        self.return_types: list[StaticType] = []
        self.count = Count()  # the instructions on the current path
        self.debug = caller.debug
        self.arm_count = Count()  # if there are several paths: the local in which each leaves its count
        self._arms: dict[int, Count] = {}  # by their last lines, those that have not set a path of passes
        if self.debug is not None:
            self.debug.inlined.add(self.loaded)

    def total(self) -> Count:
        """The instructions of the whole call."""
        return self.arm_count if self.arm_count.terms else self.count

    def _count_arm(self, count: Count, indent: str) -> None:
        if self.debug is not None:
            terms = self.arm_count.terms or (self.debug.counter.new_term(),)
            self._arms[len(self.texts)] = count
            self.texts.append(f"{indent}{terms[0]} = {count}")
            passed = (f"*{terms[0]}_path",) if count.passed or self.arm_count.passed else ()
            self.arm_count = Count(0, terms, max(self.arm_count.most, count.most), passed)
            while passed and self._arms:  # each arm must set the path, if any has one
                index, each = self._arms.popitem()
                self.texts[index] += f"; {terms[0]}_path = {each.path()}"

    def guard_callee(self, callee: Expr) -> Expr:
        if getattr(callee.value, "loaded", None) is not self.loaded:
            callee = named_holder(self, callee)
            if getattr(callee.type.detail, "loaded", None) is not self.loaded:
                self.emit(f"assert {callee}.loaded is {self.name(self.loaded, 'loaded')}")
        self.function = callee.text
        return callee

    def write_dispatch(
        self,
        vectors: list[FeedbackVector],
        call: FlowInstruction,
        callee: Expr,
        receiver: list[Expr],
        arguments: list[Expr],
    ) -> Expr:
        """A polymorphic call: a branch for each function that it has called."""
        callee = named_holder(self, callee)
        receiver, arguments = [*map(self.atom, receiver)], [*map(self.atom, arguments)]
        for vector in vectors:
            self.emit(
                f"{'if' if vector is vectors[0] else 'elif'} {callee}.loaded is {self.name(vector.loaded, 'loaded')}:"
            )
            arm = InlineWriter(self, vector)
            arm.function = callee.text
            result = arm.write_any(call, callee, receiver, arguments)
            self.texts += [f"    {text}" for text in (*arm.texts, f"{self.returned} = {result}")]
            self._count_arm(arm.total(), "    ")
            self.return_types.append(result.type)
            self.temporaries, self.inlined = arm.temporaries, arm.inlined
            self.has_stores |= arm.has_stores
            self.has_effects |= arm.has_effects
        self.emit("else: raise Bailout")
        return self._joined_result()

    def write_any(self, call: FlowInstruction, callee: Expr, receiver: list[Expr], arguments: list[Expr]) -> Expr:
        if call.name in ("new", "construct"):
            return self.write_construction(receiver[0] if receiver else callee, arguments)
        return self.write_call(receiver[0] if receiver else self.constant(None), arguments)

    def write_construction(self, new_target: Expr, arguments: list[Expr]) -> Expr:
        if self.loaded.construct is None:
            raise NotInlinable
        self.new_target = self.learn(self.variable(new_target), AN_OBJECT)
        if self.code.info.is_derived:
            return self.write_call(self.constant(EMPTY), arguments)
        self.this = self.learn(self.local(self.temporary()), StaticType(OBJECT))
        for line in new_this_lines(self, self.this.text):
            self.emit(line)
        self.fresh.add(self.this.text)
        return self.write_call(self.this, arguments)

    def write_call(self, this: Expr, arguments: list[Expr]) -> Expr:
        """Returns the result: an atom, or a Boolean that is yet to be evaluated."""
        live = self.flow.blocks[0].live
        self.pending = dict.fromkeys(members(live), self.constant(None))
        for register, value in enumerate((this, *arguments)):
            if register < self.loaded.incoming and live >> register & 1:
                self.pending[register] = value if register else self.variable(value)
            elif not value.is_atom:
                self.emit(value.text)  # it is not used, but evaluating it may throw
        return self._write_path(0) or self._joined_result()

    def _joined_result(self) -> Expr:
        if not self.return_types:
            raise NotInlinable
        return self.learn(self.local(self.returned), reduce(StaticType.join, self.return_types))

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        """The body of a loop. It may run many times, or not at all."""
        if self.debug is not None:
            raise NotInlinable  # its instructions would go uncounted
        self.emit(head)
        indent, types = self.indent, self.types
        self.indent, self.types = indent + "    ", dict(types)
        yield
        if self.has_effects:
            raise NotInlinable
        self.indent, self.types = indent, types

    def _write_path(self, pc: int) -> Expr | None:
        """Write from a pc to each return. Returns the result if there was no branch; otherwise it is in `returned`."""
        while self.vector.is_worth_compiling(pc):
            instruction = self.instruction = self.flow.instructions[pc]
            opcode, self.pc, self.feedback = instruction.opcode, pc, self.vector.slots.get(pc)
            self.inlined += 1
            self.count = self.count.followed_by(one_instruction(self.loaded.handler_table.counted.get(pc)))
            if opcode is Op.MAKE_CLOSURE and self.debug is not None:
                raise NotInlinable  # its environment needs a register file
            if self.inlined > self.limit or 0 <= instruction.target <= pc or opcode in _NEEDS_FRAME:
                raise NotInlinable
            if opcode is Op.RETURN:
                return self._write_return(self.read(instruction.inputs[0]))
            if opcode is Op.JUMP:
                pc = instruction.target
            elif instruction.target >= 0:
                flag = self._tested_flag()
                self._evaluate_pending(instruction.live_after & ~flag)
                condition = Expr(self.pending[instruction.inputs[0]].text) if flag else write_test(self)[0]
                yes, no = instruction.target, instruction.next_pc
                yes, no = (no, yes) if opcode.is_negated else (yes, no)
                if condition.text in ("True", "False"):
                    pc = yes if condition.text == "True" else no
                elif self.vector.is_worth_compiling(yes) and self.vector.is_worth_compiling(no):
                    self._write_branch(condition, yes, no, flag)
                    return None
                else:
                    pc = self._guard_way(condition, yes, no, flag)
            elif is_compilable(self, opcode):
                self._write_instruction()
                pc = instruction.next_pc
            else:
                raise NotInlinable
        self.emit("raise Bailout")
        return None

    def _tested_flag(self) -> int:
        """The register, as a set, of a pending Boolean that the jump tests. Each arm knows it, so it needs no local."""
        tested = self.pending.get(self.instruction.inputs[0])
        is_flag = self.instruction.opcode.condition == "truthy" and tested is not None and tested.kinds == BOOL
        return self.instruction.reads if is_flag else 0

    def _write_instruction(self) -> None:
        instruction = self.instruction
        target = self.pending.get(instruction.inputs[0]) if instruction.opcode in _STORES else None
        self.stores_to_fresh = target is not None and target.text in self.fresh
        write_instruction(self)
        if instruction.opcode is Op.NEW_OBJECT and instruction.live_after & instruction.writes:
            self.fresh.add(self.pending[instruction.out].text)

    def _write_return(self, value: Expr) -> Expr | None:
        if self.new_target is not None:
            value = constructed(self, value, self.this)
        if not self.has_branched:  # CPython compares quickest where a jump follows, so a test is left to the caller
            return value if value.kinds == BOOL and not self.has_stores else self.atom(value)
        if not value.is_atom:
            self._refuse_after_effect()
        self.texts.append(f"{self.indent}{self.returned} = {value}")
        self._count_arm(self.count, self.indent)
        self.return_types.append(value.type)
        return None

    def _write_branch(self, condition: Expr, yes: int, no: int, flag: int) -> None:
        self.has_branched = True
        indent, types, pending, count = self.indent, self.types, self.pending, self.count
        for head, pc, more in zip((f"if {condition}:", "else:"), (yes, no), narrowings(condition), strict=True):
            self.emit(head)
            self.slots_read.clear()
            self.indent, self.types, self.pending = indent + "    ", types | more, dict(pending)
            self.pending.update(dict.fromkeys(members(flag), self.constant(head != "else:")))
            self._write_path(pc)
            self.indent, self.types, self.is_past_effect, self.count = indent, types, False, count

    def _guard_way(self, condition: Expr, yes: int, no: int, flag: int) -> int:
        """Guard that a branch goes the one way that it has gone. Returns that pc."""
        holds = self.vector.is_worth_compiling(yes)
        self.emit(f"assert {'' if holds else 'not '}{condition}")
        self.types.update(narrowings(condition)[not holds])
        self.pending.update(dict.fromkeys(members(flag), self.constant(holds)))
        return yes if holds else no

    def _evaluate_pending(self, registers: int) -> None:
        for register, expr in self.pending.items():
            if registers >> register & 1:
                self.pending[register] = self.atom(expr)

    def _refuse_after_effect(self) -> None:
        if self.is_past_effect:
            raise NotInlinable

    # What the rules use

    def emit(self, text: str, role: str = GUARD) -> None:
        self._refuse_after_effect()
        self.texts.append(self.indent + text)

    def cell(self, slot: int) -> str:
        return f"{self.function}.cells[{slot}]"

    def is_fresh(self, name: str) -> bool:
        return name in self.fresh

    def flush(self, pc: int, live: int) -> NoReturn:
        raise NotInlinable

    def throw(self, exception: str) -> NoReturn:
        raise NotInlinable

    def forget_arrays(self) -> NoReturn:
        raise NotInlinable

    def effect(self, text: str, type_: StaticType = ANYTHING, runs_javascript: bool = True) -> NoReturn:
        raise NotInlinable

    def result(self, type_: StaticType = ANYTHING, register: int | None = None) -> str:
        result = self.pending[self.instruction.out] = self.learn(self.local(self.temporary()), type_)
        return result.text

    def perform(self, *lines: str, runs_javascript: bool = False) -> None:
        if runs_javascript:
            raise NotInlinable
        self._evaluate_pending(self.instruction.live_after)
        for line in lines:
            self.emit(line)
        self.has_stores = True
        if not self.stores_to_fresh:
            self.has_effects = self.is_past_effect = True
