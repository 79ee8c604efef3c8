"""Writing the Python for straight-line code.

Register n is the local `rn`. An instruction that changes nothing writes no line: its result stays *pending*, as an
expression that the next user folds into its own. After anything that does change something comes a *checkpoint*, where
every live register is in its local. All that happens between two checkpoints can be done again, so when a line fails,
for whatever reason, the interpreter takes the locals and goes on from the last one.
"""

from __future__ import annotations

from math import isfinite

from glassjs.bytecode.artifact import CATCH, FunctionCode, Handler
from glassjs.bytecode.opcodes import Op
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, MAX_SAFE_INTEGER, NULL, Rope, Value
from glassjs.vm.jit.escape_analysis import Unmade
from glassjs.vm.jit.flow import Access, Block
from glassjs.vm.jit.namespace import Namespace
from glassjs.vm.jit.structuring import CALLING, GUARD, PLANNED, Line
from glassjs.vm.jit.type_feedback import Profile, Seen
from glassjs.vm.jit.type_inference import (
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
    Fact,
    kind_of,
)

CALL, CONSTRUCT, RESUME, LOOP = "call", "construct", "resume", "loop"  # the modes; see `functions.py`

Facts = dict[str, Fact]  # by the name of a local

_CLASS_NAMES = {INT: "int", FLOAT: "float", BOOL: "bool", STR: "str", ARRAY: "JSArray", TYPED: "TypedArray"}
_LONGEST_EXPRESSION = 300
_LONGEST_LITERAL = 60


class Writer:
    access: Access  # the instruction in hand
    seen: Seen | None  # what it may speculate on

    def __init__(self, profile: Profile, names: Namespace, mode: str, unmade: Unmade) -> None:
        self.loaded = loaded = profile.loaded
        self.flow = profile.flow
        self.constants = profile.constants
        self.distrusted = profile.distrusted
        self.code: FunctionCode = loaded.code
        self.realm = loaded.realm
        self.program = loaded.program
        self.names = names
        self.mode = mode
        self.unmade = unmade
        self.arguments = ""  # an expression for all of them
        self.promise = next((step.out for step in self.flow.named(Op.START_ASYNC)), -1)  # its register
        self.is_metered = bool(loaded.realm.agent.supervisors)
        self.runs_javascript = False  # in the block in hand
        self.assigned: set[str] = set()
        self.cells: set[int] = set()  # the slots that have locals
        self.is_in_loop = False
        self.catcher: Handler | None = None  # the handler around this code, if it is worth translating
        self.if_caught: Facts | None = None  # set where the region has to go on with a branch on `caught`
        self._results: Facts = {}
        self.lines: list[Line] = []
        self.facts: Facts = {}
        self.pending: dict[int, Expr] = {}
        self.pc = self.restart = self.pinned = self.live_at_restart = self.temporaries = 0

    def start(self, block: Block, lines: list[Line], facts: Facts) -> None:
        self.lines, self.facts, self.pinned, self.pc = lines, facts, block.pinned, block.start
        self.pending.clear()
        self._checkpoint(block.start, block.live)

    def emit(self, text: str, role: str = GUARD) -> None:
        self.lines.append(Line(text, self.pc, self.restart, role))

    @property
    def strict(self) -> bool:
        return self.code.is_strict(self.pc)

    @property
    def culprit(self) -> str:
        return self.code.debug.culprits.get(self.pc, "")

    @property
    def is_used(self) -> bool:
        """Whether anybody looks at the result of the instruction."""
        return bool(self.access.writes & (self.access.live_after | self.pinned))

    # Operands

    def constant(self, value: Value, hint: str = "constant") -> Expr:
        """Text of the program enters Python source only here, and only as a literal that `ascii` has escaped."""
        cls = type(value)
        if cls is int:
            return Expr(str(value) if value >= 0 else f"({value})", Fact(INT, value, value), True, value)
        if cls is str and len(value) <= _LONGEST_LITERAL:
            text = ascii(value)
        elif value is None or cls is bool or (cls is float and isfinite(value)):
            text = f"({value})" if str(value)[0] == "-" else str(value)
        else:
            text = "NULL" if value is NULL else "EMPTY" if value is EMPTY else self.names.add(value, hint)
        kinds = OBJECTS if isinstance(value, JSObject) else STRING if cls is Rope else kind_of(value)
        fact = Fact(kinds, detail=value if cls is NativeFunction else None)
        return Expr(text, self.facts.get(text, fact), True, value)

    def read(self, operand: int) -> Expr:
        if operand < 0:
            return self.constant(self.constants[~operand])
        expr = self.pending.get(operand)
        if expr is None:
            return self.local(f"r{operand}")
        if expr.is_atom:
            return Expr(expr.text, self.facts[expr.text], True, expr.value) if expr.text in self.facts else expr
        access = self.access
        if (access.live_after & ~access.writes) >> operand & 1 or access.inputs.count(operand) > 1:
            expr = self.pending[operand] = self.copy(expr)
        return expr

    def drop_dead(self) -> None:
        """Forget the pending values that the instruction in hand was the last to read."""
        live = self.access.live_after & ~self.access.writes
        for operand in self.access.inputs:
            if operand in self.pending and not live >> operand & 1:
                del self.pending[operand]

    def local(self, name: str) -> Expr:
        return Expr(name, self.facts.get(name, ANYTHING), True)

    def cell(self, slot: int) -> str:
        """A cell that the closure brings is fetched on the spot, unless a loop needs it."""
        if slot < len(self.code.info.captures) and not self.is_in_loop and slot not in self.cells:
            return f"fn.cells[{slot}]"
        self.cells.add(slot)
        return f"c{slot}"

    def temporary(self) -> str:
        self.temporaries += 1
        name = f"t{self.temporaries}"
        self.facts.pop(name, None)
        return name

    def store(self, text: str, fact: Fact = ANYTHING) -> Expr:
        """Evaluate something now, into a new temporary."""
        name = self.temporary()
        self.emit(f"{name} = {text}")
        self.facts[name] = fact
        return Expr(name, fact, True)

    def copy(self, expr: Expr) -> Expr:
        return self.store(expr.text, expr.fact)

    def atom(self, expr: Expr) -> Expr:
        return expr if expr.is_atom else self.copy(expr)

    def variable(self, expr: Expr) -> Expr:
        """An atom that is no literal: Python refuses `1.props`, and warns of `1 is x`."""
        return expr if expr.is_atom and expr.text.isidentifier() else self.copy(expr)

    # Guards

    def learn(self, atom: Expr, fact: Fact) -> Expr:
        if atom.text.isidentifier() and atom.text not in ("None", "True", "False"):
            self.facts[atom.text] = fact
        return Expr(atom.text, fact, True, atom.value)

    def expect(self, expr: Expr, kind: int, may_be_rope: int = 0) -> Expr:
        """An atom that has exactly this kind. A rope counts as a `str` by being flattened in its local."""
        if expr.kinds == kind:
            return self.atom(expr)
        subject = self.subject(expr)
        if kind == STR and may_be_rope & ROPE:
            subject = subject if subject.value is EMPTY else self.copy(subject)
            self.emit(f"if type({subject}) is not str: {subject} = {subject}.flatten()")
        else:
            self.emit(f"assert {subject}.__class__ is {_CLASS_NAMES[kind]}")
        return self.learn(subject, subject.fact._replace(kinds=kind))

    def bound(self, expr: Expr, low: int = -MAX_SAFE_INTEGER, high: int = MAX_SAFE_INTEGER) -> Expr:
        """A value within limits. A comparison with a number raises for all but numbers, so it guards the kind too."""
        fact = expr.fact
        if fact.lies_in(low, high):
            return expr
        subject = self.subject(expr)
        tests = [f"{subject} >= {low}"] * (fact.low < low) + [f"{subject} <= {high}"] * (fact.high > high)
        self.emit(f"assert {' and '.join(tests)}")
        return self.learn(subject, Fact(fact.kinds & NUMERIC, max(fact.low, low), min(fact.high, high)))

    def subject(self, expr: Expr) -> Expr:
        """What a guard looks at. Any guard refuses a hole."""
        if expr.is_atom:
            return self.variable(expr)
        return self.store(expr.loose if expr.fact is ANYTHING else expr.text, expr.fact)

    # Results

    def define(self, expr: Expr) -> None:
        """The result of an instruction that changes nothing else."""
        access = self.access
        if self.pinned & access.writes:
            self.pending[access.out] = expr
            self.settle(access.next_pc, access.live_after)
        elif access.live_after & access.writes:
            self.pending[access.out] = expr if len(expr.text) < _LONGEST_EXPRESSION else self.copy(expr)
        elif not expr.is_atom:
            self.emit(expr.text)  # reading it may throw

    def effect(self, text: str, fact: Fact = ANYTHING, runs_javascript: bool = True) -> None:
        """An expression that may change something or throw. It must be past its last failure before it does."""
        self.perform(f"{self.result(fact)} = {text}" if self.is_used else text, runs_javascript=runs_javascript)

    def call(self, callee: Expr, this: Expr, *arguments: Expr) -> None:
        self.effect(call_text(callee, "call", this, *arguments))

    def result(self, fact: Fact = ANYTHING, register: int | None = None) -> str:
        """The local in which the lines given to `perform` must leave the result."""
        name = f"r{self.access.out if register is None else register}"
        for other, expr in self.pending.items():
            if expr.text == name:
                self.pending[other] = self.copy(expr)
        self.assigned.add(name)
        self._results[name] = fact
        return name

    def perform(self, *lines: str, runs_javascript: bool = False) -> None:
        for register, expr in list(self.pending.items()):
            if expr.is_atom:
                continue
            if self.live_at_restart >> register & 1:
                self.pending[register] = self.copy(expr)
            else:
                self._assign({register: self.pending.pop(register)})
        role = CALLING if runs_javascript and self.is_metered else GUARD
        if runs_javascript and self.catcher is not None and len(lines) == 1 and not lines[0].startswith("if "):
            kept = "throw" if self.catcher.kind == CATCH else "put_on_hold(agent, throw)"
            lines = f"try: {lines[0]}; caught = None", f"except Throw as throw: caught = {kept}"
            self.if_caught = {name: fact for name, fact in self.facts.items() if not fact.kinds & ARRAY}
        for line in lines:
            self.emit(line, role)
        self.facts.update(self._results)
        self._results.clear()
        self.settle(self.access.next_pc, self.access.live_after)
        if runs_javascript:
            self.forget_arrays()
            if self.if_caught is None:
                self.check_live()

    def check_live(self) -> None:
        if self.is_metered:
            self.emit("assert live", PLANNED)

    def forget_arrays(self) -> None:
        """JavaScript has run, and any array may have changed its form."""
        self.runs_javascript = True
        for name, fact in self.facts.items():
            if fact.kinds & (ARRAY | OBJECT) == ARRAY:
                self.facts[name] = Fact(fact.kinds | OBJECT)

    def settle(self, pc: int, live: int) -> None:
        """Put all that is pending into its locals, and make a checkpoint."""
        if self.pending:
            self._assign(self.pending)
            self.pending.clear()
        self._checkpoint(pc, live)

    def _assign(self, values: dict[int, Expr]) -> None:
        """In one statement, so that either all of it happens or none."""
        moves = {f"r{register}": expr for register, expr in values.items() if expr.text != f"r{register}"}
        if moves:
            self.emit(f"{', '.join(moves)} = {', '.join([expr.text for expr in moves.values()])}")
            self.facts.update({name: self.facts.get(expr.text, expr.fact) for name, expr in moves.items()})
            self.assigned.update(moves)

    def _checkpoint(self, pc: int, live: int) -> None:
        self.restart, self.live_at_restart, self.temporaries = pc, live, 0

    def name(self, value: object, hint: str) -> str:
        """How the code refers to an object of the engine."""
        return self.names.add(value, hint)


def call_text(callee: Expr, behaviour: str, *arguments: Expr) -> str:
    """The assignment keeps CPython from looking for a method, which is slower than reading a slot."""
    return f"(f := {callee}.{behaviour})({', '.join(map(str, (callee, *arguments)))})"
