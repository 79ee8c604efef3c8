"""The code writer for straight-line code: expression folding, guards and resume points.

Register n is the local `rn`. An instruction without side effects writes no line: its result stays *pending*, as an
expression that the next user folds into its own. After each side effect comes a *resume point*, where every live
register is in its local. The code between two resume points can safely run again, so when a line fails, for whatever
reason, the interpreter takes the locals and continues from the last resume point.
"""

from __future__ import annotations

from math import isfinite

from glassjs.bytecode.artifact import CATCH, ExceptionHandler, FunctionCode
from glassjs.bytecode.opcodes import Op
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, MAX_SAFE_INTEGER, NULL, Rope, Value
from glassjs.vm.jit.counting import CHECK_BUDGET, Waiting
from glassjs.vm.jit.debug_code import DebugInfo, ScopeTracker
from glassjs.vm.jit.escape_analysis import VirtualObjects
from glassjs.vm.jit.flow import Block, FlowInstruction
from glassjs.vm.jit.namespace import Namespace
from glassjs.vm.jit.structuring import CALLING, GUARD, PLANNED, Line
from glassjs.vm.jit.type_feedback import FeedbackVector, TypeFeedback
from glassjs.vm.jit.type_inference import (
    AN_OBJECT,
    ANYTHING,
    ARRAY,
    BOOL,
    FLOAT,
    INT,
    NUMERIC,
    OBJECT,
    OBJECTS,
    ROPE,
    STR,
    STRING,
    TYPED,
    Expr,
    StaticType,
    kind_of,
)

CALL, CONSTRUCT, RESUME, OSR = "call", "construct", "resume", "osr"  # the modes; see `functions.py`
INLINE = "inline"  # the mode of a callee that is written into its caller; see `inlining.py`

LocalTypes = dict[str, StaticType]  # by the name of a local

_CLASS_NAMES = {INT: "int", FLOAT: "float", BOOL: "bool", STR: "str", ARRAY: "JSArray", TYPED: "TypedArray"}
_LONGEST_EXPRESSION = 300
_LONGEST_LITERAL = 60


class Writer:
    instruction: FlowInstruction  # the instruction that is being compiled
    feedback: TypeFeedback | None  # its type feedback; None if it must not be speculated on

    def __init__(self, vector: FeedbackVector, names: Namespace, mode: str, virtual: VirtualObjects) -> None:
        self.loaded = loaded = vector.loaded
        self.flow = vector.flow
        self.constants = vector.constants
        self.no_speculation = vector.no_speculation
        self.code: FunctionCode = loaded.code
        self.realm = loaded.realm
        self.program = loaded.program
        self.names = names
        self.mode = mode
        self.virtual = virtual
        self.function = "fn"  # the local that holds the closure
        self.new_target = Expr("new_target", AN_OBJECT, True) if mode is CONSTRUCT else None
        self.arguments = ""  # an expression for all the arguments of the call
        # the register of an async function's promise
        self.promise = next((instruction.out for instruction in self.flow.named(Op.START_ASYNC)), -1)
        self.has_safepoints = bool(loaded.realm.agent.supervisors)
        self.debug: DebugInfo | None = None  # in debug mode
        self.scopes: ScopeTracker | None = None  # in debug mode, if the call may have environments
        self.runs_javascript = False  # whether the current block may run other JavaScript
        self.has_effects = False  # whether it has any side effect
        self.assigned: set[str] = set()
        self.cells: set[int] = set()  # the slots that have locals
        self.is_in_loop = False
        self.inlined = 0  # how many instructions of other functions have been written
        self.catcher: ExceptionHandler | None = None  # the exception handler around this code, if it is worth compiling
        self.if_caught: LocalTypes | None = None  # set where the region must branch on `caught` next
        self._results: LocalTypes = {}
        self.lines: list[Line] = []
        self.types: LocalTypes = {}
        self.pending: dict[int, Expr] = {}
        self.slots_read: set[str] = set()  # the text of each read in fast mode since the resume point
        self.pc = self.resume_pc = self.pinned = self.live_at_resume_pc = self.temporaries = 0

    def start(self, block: Block, lines: list[Line], types: LocalTypes) -> None:
        self.lines, self.types, self.pinned, self.pc = lines, types, block.pinned, block.start
        self.pending.clear()
        self._set_resume_point(block.start, block.live)

    def emit(self, text: str, role: str = GUARD) -> None:
        self.lines.append(self.line(text, role))

    def line(self, text: str, role: str) -> Line:
        if self.debug is None or role is not CALLING:
            return Line(text, self.pc, self.resume_pc, role)
        moves = tuple([(register, expr.text) for register, expr in self.pending.items()])
        return Line(text, self.pc, self.resume_pc, role, Waiting(self.debug.counter.count, moves))

    def leave(self, result: Expr) -> None:
        """Return from the call."""
        if self.debug is not None:
            result = self.atom(result)
            if self.scopes is not None:
                self.scopes.leave()
            self.emit(self.debug.counter.charge())
        self.emit(f"return {result}")

    @property
    def strict(self) -> bool:
        return self.code.is_strict(self.pc)

    @property
    def operand_text(self) -> str:
        return self.code.debug.operand_texts.get(self.pc, "")

    @property
    def is_used(self) -> bool:
        """Whether the result of the instruction is live."""
        return bool(self.instruction.writes & (self.instruction.live_after | self.pinned))

    # Operands

    def constant(self, value: Value, hint: str = "constant") -> Expr:
        """Text of the program enters Python source only here, and only as a literal that `ascii` has escaped."""
        cls = type(value)
        if cls is int:
            return Expr(str(value) if value >= 0 else f"({value})", StaticType(INT, value, value), True, value)
        if cls is str and len(value) <= _LONGEST_LITERAL:
            text = ascii(value)
        elif value is None or cls is bool or (cls is float and isfinite(value)):
            text = f"({value})" if str(value)[0] == "-" else str(value)
        else:
            text = "NULL" if value is NULL else "EMPTY" if value is EMPTY else self.names.add(value, hint)
        kinds = OBJECTS if isinstance(value, JSObject) else STRING if cls is Rope else kind_of(value)
        type_ = StaticType(kinds, detail=value if cls is NativeFunction else None)
        return Expr(text, self.types.get(text, type_), True, value)

    def read(self, operand: int) -> Expr:
        if operand < 0:
            return self.constant(self.constants[~operand])
        expr = self.pending.get(operand)
        if expr is None:
            return self.local(f"r{operand}")
        if expr.is_atom:
            return Expr(expr.text, self.types[expr.text], True, expr.value) if expr.text in self.types else expr
        instruction = self.instruction
        if (instruction.live_after & ~instruction.writes) >> operand & 1 or instruction.inputs.count(operand) > 1:
            expr = self.pending[operand] = self.copy(expr)
        return expr

    def drop_dead(self) -> None:
        """Forget the pending values whose last use is the current instruction."""
        live = self.instruction.live_after & ~self.instruction.writes
        for operand in self.instruction.inputs:
            if operand in self.pending and not live >> operand & 1:
                del self.pending[operand]

    def local(self, name: str) -> Expr:
        return Expr(name, self.types.get(name, ANYTHING), True)

    def cell(self, slot: int) -> str:
        """A captured cell is loaded at each use, unless a loop needs it in a local."""
        if slot < len(self.code.info.captures) and not self.is_in_loop and slot not in self.cells:
            return f"fn.cells[{slot}]"
        self.cells.add(slot)
        return f"c{slot}"

    def is_fresh(self, name: str) -> bool:
        """Whether a local holds an object that was made since the last safepoint."""
        return False

    def temporary(self) -> str:
        self.temporaries += 1
        name = f"t{self.temporaries}"
        self.types.pop(name, None)
        return name

    def store(self, text: str, type_: StaticType = ANYTHING) -> Expr:
        """Evaluate something now, into a new temporary."""
        name = self.temporary()
        self.emit(f"{name} = {text}")
        self.types[name] = type_
        return Expr(name, type_, True)

    def copy(self, expr: Expr) -> Expr:
        if not expr.check:
            return self.store(expr.text, expr.type)
        copy = self.store(expr.loose, expr.type)
        self.emit(f"assert {expr.check.format(copy)}")
        return copy

    def checked(self, loose: str, check: str, type_: StaticType = ANYTHING) -> Expr:
        """A value for which a condition, such as `len({}) < 9`, is speculated to hold."""
        t = self.temporary()
        value = Expr(f"({t} if {check.format(f'({t} := {loose})')} else bail_out())", type_)
        value.loose, value.check = loose, check
        return value

    def atom(self, expr: Expr) -> Expr:
        return expr if expr.is_atom else self.copy(expr)

    def variable(self, expr: Expr) -> Expr:
        """An atom that is no literal: Python refuses `1.props`, and warns of `1 is x`."""
        return expr if expr.is_atom and expr.text.isidentifier() else self.copy(expr)

    # Guards

    def learn(self, atom: Expr, type_: StaticType) -> Expr:
        if atom.text.isidentifier() and atom.text not in ("None", "True", "False"):
            self.types[atom.text] = type_
        return Expr(atom.text, type_, True, atom.value)

    def expect(self, expr: Expr, kind: int, may_be_rope: int = 0) -> Expr:
        """Guard that a value has exactly this kind, and return an atom. For a `str`, a rope is flattened in place."""
        if expr.kinds == kind:
            return self.atom(expr)
        subject = self.subject(expr)
        if kind == STR and may_be_rope & ROPE:
            subject = subject if subject.value is EMPTY else self.copy(subject)
            self.emit(f"if type({subject}) is not str: {subject} = {subject}.flatten()")
        else:
            self.emit(f"assert {subject}.__class__ is {_CLASS_NAMES[kind]}")
        return self.learn(subject, subject.type._replace(kinds=kind))

    def expect_object(self, expr: Expr) -> Expr:
        """Guard that a value is an object, and return an atom."""
        subject = self.variable(expr)
        if subject.is_only(OBJECTS):
            return subject
        self.emit(f"{subject}.shape")
        return self.learn(subject, AN_OBJECT)

    def bound(self, expr: Expr, low: int = -MAX_SAFE_INTEGER, high: int = MAX_SAFE_INTEGER) -> Expr:
        """Guard a value's range. A comparison with a number raises for all but numbers, so this guards the kind too."""
        type_ = expr.type
        if type_.lies_in(low, high):
            return expr
        subject = self.subject(expr)
        tests = [f"{subject} >= {low}"] * (type_.low < low) + [f"{subject} <= {high}"] * (type_.high > high)
        self.emit(f"assert {' and '.join(tests)}")
        return self.learn(subject, StaticType(type_.kinds & NUMERIC, max(type_.low, low), min(type_.high, high)))

    def subject(self, expr: Expr) -> Expr:
        """The local that a guard tests. It may hold a hole, which every guard refuses."""
        if expr.is_atom:
            return self.variable(expr)
        return self.store(expr.loose if expr.type is ANYTHING else expr.text, expr.type)

    # Results

    def define(self, expr: Expr) -> None:
        """Set the result of an instruction that has no side effect."""
        instruction = self.instruction
        if self.pinned & instruction.writes:
            self.pending[instruction.out] = expr
            self.flush(instruction.next_pc, instruction.live_after)
        elif instruction.live_after & instruction.writes:
            self.pending[instruction.out] = expr if len(expr.text) < _LONGEST_EXPRESSION else self.copy(expr)
        elif not expr.is_atom:
            self.emit(expr.text)  # the result is dead, but evaluating it may throw

    def effect(self, text: str, type_: StaticType = ANYTHING, runs_javascript: bool = True) -> None:
        """Emit an expression that may throw or have a side effect. No guard in it may fail after the side effect."""
        self.perform(f"{self.result(type_)} = {text}" if self.is_used else text, runs_javascript=runs_javascript)

    def call(self, callee: Expr, this: Expr, *arguments: Expr) -> None:
        self.effect(call_text(callee, "call", this, *arguments))

    def throw(self, exception: str) -> None:
        """In debug mode every throw begins in the interpreter."""
        self.emit(*((f"raise {exception}", GUARD) if self.debug is None else ("raise Bailout", PLANNED)))

    def result(self, type_: StaticType = ANYTHING, register: int | None = None) -> str:
        """The local in which the lines given to `perform` must leave the result."""
        name = f"r{self.instruction.out if register is None else register}"
        for other, expr in self.pending.items():
            if expr.text == name:
                self.pending[other] = self.copy(expr)
        self.assigned.add(name)
        self._results[name] = type_
        return name

    def perform(self, *lines: str, runs_javascript: bool = False) -> None:
        for register, expr in list(self.pending.items()):
            if expr.is_atom:
                continue
            if self.live_at_resume_pc >> register & 1:
                self.pending[register] = self.copy(expr)
            else:
                self._assign({register: self.pending.pop(register)})
        self.has_effects = True
        role = CALLING if runs_javascript and self.has_safepoints else GUARD
        if runs_javascript and self.catcher is not None and len(lines) == 1 and not lines[0].startswith("if "):
            kept = "throw" if self.catcher.kind == CATCH else "with_trace(agent, throw)"
            lines = f"try: {lines[0]}; caught = None", f"except Throw as throw: caught = {kept}"
            self.if_caught = {name: type_ for name, type_ in self.types.items() if not type_.kinds & ARRAY}
        for line in lines:
            self.emit(line, role)
        self.types.update(self._results)
        self._results.clear()
        self.flush(self.instruction.next_pc, self.instruction.live_after)
        if runs_javascript:
            self.forget_arrays()
            if self.if_caught is None:
                self.check_valid()

    def check_valid(self) -> None:
        if self.has_safepoints:
            self.emit("assert valid" if self.debug is None else CHECK_BUDGET, PLANNED)

    def forget_arrays(self) -> None:
        """JavaScript has run, and any array may have changed its form."""
        self.runs_javascript = True
        for name, type_ in self.types.items():
            if type_.kinds & (ARRAY | OBJECT) == ARRAY:
                self.types[name] = StaticType(type_.kinds | OBJECT)

    def flush(self, pc: int, live: int) -> None:
        """Assign all pending values to their locals, and start a resume point."""
        if self.pending:
            self._assign(self.pending)
            self.pending.clear()
        self._set_resume_point(pc, live, is_begun=pc == self.instruction.pc and self.instruction.opcode is not Op.JUMP)

    def _assign(self, values: dict[int, Expr]) -> None:
        """A parallel move in one statement, so that either all of the assignments happen or none."""
        moves = {f"r{register}": expr for register, expr in values.items() if expr.text != f"r{register}"}
        if moves:
            self.emit(self._move(moves))
            self.types.update({name: self.types.get(expr.text, expr.type) for name, expr in moves.items()})
            self.assigned.update(moves)

    def _move(self, moves: dict[str, Expr]) -> str:
        """A register that the resume point does not need may get its value before the check."""
        name, expr = next(iter(moves.items()))
        if len(moves) == 1 and expr.check and not self.live_at_resume_pc >> int(name[1:]) & 1 and self.debug is None:
            return f"{name} = {expr.loose}; assert {expr.check.format(name)}"
        return f"{', '.join(moves)} = {', '.join([expr.text for expr in moves.values()])}"

    def _set_resume_point(self, pc: int, live: int, is_begun: bool = False) -> None:
        if self.debug is not None and (adjustment := self.debug.counter.arrive(pc, is_begun)):
            self.emit(adjustment)
        self.slots_read.clear()
        self.resume_pc, self.live_at_resume_pc, self.temporaries = pc, live, 0

    def name(self, value: object, hint: str) -> str:
        """The global name by which JIT code refers to an object of the engine."""
        return self.names.add(value, hint)


def call_text(callee: Expr, behaviour: str, *arguments: Expr) -> str:
    """The assignment keeps CPython from looking for a method, which is slower than reading a slot."""
    return f"(f := {callee}.{behaviour})({', '.join(map(str, (callee, *arguments)))})"
