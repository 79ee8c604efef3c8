"""What the interpreter has seen at each instruction of a warm function. Speculation rests on it, and on nothing else.

A recorder wraps a step. It takes a few samples and steps aside, until a failed speculation calls all of them back.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from glassjs.runtime.agent import current_realm
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.iteration import ArrayRecord, iterates_plainly
from glassjs.runtime.lineage import NOTHING
from glassjs.runtime.lookup import has_free_elements
from glassjs.runtime.objects import JSObject
from glassjs.runtime.typed_arrays import TypedArray
from glassjs.runtime.values import EMPTY, INFINITY, Value
from glassjs.vm.closures import Closure, Step, Template
from glassjs.vm.constants import constant_value
from glassjs.vm.tiers import SAMPLES
from glassjs.vm.translator.facts import ANY, FLOAT, INT, KIND_OF_CLASS, OBJECT, OTHER, SMALL
from glassjs.vm.translator.flow import CALCULATIONS, Access, Flow, members

# Traits of numbers, in the bits above the kinds.
NEGATIVE, LARGE, WIDE, FRACTION, NOT_FINITE = (ANY + 1 << bit for bit in range(5))
_LARGE = 1 << 24

# Where a property or an element was found.
OWN, INHERITED, ACCESSOR, AT_END, MISSING, ELSEWHERE = (1 << bit for bit in range(6))

MANY: Final = object()


def classify(value: Value) -> int:
    cls = type(value)
    if cls is int:
        if value >= 0:
            return INT if value < _LARGE else INT | LARGE if value <= SMALL else INT | LARGE | WIDE
        return NEGATIVE | classify(-value)
    if cls is float:
        if not -INFINITY < value < INFINITY:
            return FLOAT | NOT_FINITE
        return FLOAT | (NEGATIVE if value < 0 else 0) | (0 if value.is_integer() else FRACTION)
    return KIND_OF_CLASS.get(cls) or (OBJECT if isinstance(value, JSObject) else OTHER)


def is_builtin(callee: object, module: str, name: str) -> bool:
    return type(callee) is NativeFunction and (callee.call.__module__, callee.name) == (
        f"glassjs.builtins.{module}",
        name,
    )


class Seen:
    """The kinds and traits of one instruction's first operands and of its result."""

    __slots__ = ("operands", "result", "places", "detail")

    def __init__(self, count: int) -> None:
        self.operands = [0] * count
        self.result = 0
        self.places = 0
        self.detail: Any = None  # a built-in callee, an `ElementKind` or the class of an iteration; or MANY

    def kinds(self, index: int) -> int:
        return self.operands[index] & ANY

    def only(self, kinds: int, *indices: int) -> bool:
        """Whether these operands, or else all, have had no other kinds."""
        return not any(self.operands[index] & ANY & ~kinds for index in indices or range(len(self.operands)))

    def note(self, detail: object) -> None:
        self.detail = detail if self.detail is None or self.detail is detail else MANY


class Profile:
    def __init__(self, template: Template, flow: Flow) -> None:
        self.template = template
        self.flow = flow
        self.seen: dict[int, Seen] = {}  # by pc, for every instruction that has run
        self.at_loops: dict[int, dict[int, Seen]] = {}  # by the pc of a loop's start, and by register
        self.distrusted: set[int] = set()  # where speculation has failed for reasons that no sample shows
        self.round = 0
        self.recorders: dict[int, Step] = {}
        for pc, access in flow.steps.items():
            step = template.gated.get(pc) or template.steps[pc]
            is_sampled = access.name in _SAMPLED or access.name.startswith(("jump_if", "jump_unless"))
            self.recorders[pc] = self._recorder(access, step) if is_sampled else self._marker(pc, step)

    def _marker(self, pc: int, step: Step) -> Step:
        def mark(r: list[Value]) -> int:
            self.seen[pc] = _NOTHING_TO_SEE
            if self.template.steps[pc] is mark:
                self.template.steps[pc] = step
            return step(r)

        return mark

    def _recorder(self, access: Access, step: Step) -> Step:
        pc, out, inputs, look = access.pc, access.out, access.inputs[:4], _SAMPLED.get(access.name)
        template, constants = self.template, self.flow.code.constants
        name = access.instruction.operands[2 if out >= 0 else 1] if access.name.endswith("_property") else -1
        key = constants[name] if name >= 0 else None
        numbered = list(enumerate(inputs))
        samples = last_round = 0

        def record(r: list[Value]) -> int:
            nonlocal samples, last_round
            samples = samples + 1 if last_round == self.round else 1
            last_round = self.round
            if samples > SAMPLES:
                if template.steps[pc] is record:
                    template.steps[pc] = step
                return step(r)
            seen = self.seen.get(pc) or self.seen.setdefault(pc, Seen(len(inputs)))
            operands, values = seen.operands, []
            for index, operand in numbered:
                value = r[operand] if operand >= 0 else constant_value(constants[~operand])
                values.append(value)
                operands[index] |= classify(value)
            if look is not None and key is None:
                look(seen, *values)
            following = step(r)
            if look is not None and key is not None:
                look(seen, values[0], key)  # afterwards, when the caches are filled
            if out >= 0:
                seen.result |= classify(r[out]) if following >= 0 else ANY
            return following

        return record

    def sample_loop(self, start: int, r: list[Value]) -> None:
        """Look at the registers whose guards could move out of a loop: those that it keeps, or only calculates."""
        registers = self.at_loops.get(start)
        if registers is None:
            loop = self.flow.loops[start]
            wanted = members(self.flow.blocks[start].live & loop.typed)
            registers = {each: Seen(0) for each in wanted if loop.writers.get(each, CALCULATIONS) <= CALCULATIONS}
            self.at_loops[start] = registers
        for register, seen in registers.items():
            value = r[register]
            seen.result |= classify(value)
            if type(value) is TypedArray:
                seen.note(value.kind)


def _look_at_read(seen: Seen, target: Value, key: str) -> None:
    if isinstance(target, JSObject):
        lineage = target.lineage
        if key in target.props:
            seen.places |= OWN
        else:
            seen.places |= (
                INHERITED if key in lineage.inherited else ACCESSOR if key in lineage.accessors else ELSEWHERE
            )


def _look_at_write(seen: Seen, target: Value, key: str) -> None:
    seen.places |= OWN if isinstance(target, JSObject) and key in target.lineage.settable else ELSEWHERE


def _look_at_element(seen: Seen, target: Value, index: Value, *_: Value) -> None:
    if type(target) is JSArray or type(target) is TypedArray or type(target) is str:
        items: Any = target.items if type(target) is JSArray else target.view if type(target) is TypedArray else target
        if type(target) is TypedArray:
            seen.note(target.kind)
        if not ((type(index) is int or (type(index) is float and index.is_integer())) and index >= 0):
            seen.places |= ELSEWHERE
        elif index < len(items) and items[int(index)] is not EMPTY:
            seen.places |= OWN
        elif type(target) is JSArray and not has_free_elements(target):
            seen.places |= ELSEWHERE
        else:
            seen.places |= AT_END if index == len(items) else MISSING
    elif isinstance(target, JSObject):
        seen.places |= OWN if type(index) is not bool and index in target.props else ELSEWHERE


def _look_at_private(seen: Seen, target: Value, name: Value, *_: Value) -> None:
    seen.places |= OWN if name.brand is None else INHERITED if name.method is not None else ACCESSOR


def _look_at_field(seen: Seen, target: Value, key: Value, *_: Value) -> None:
    seen.places |= OWN if type(target) is JSObject and target.lineage.shared is None else ELSEWHERE


def _look_at_callee(seen: Seen, callee: Value, *_: Value) -> None:
    seen.note(callee if type(callee) is NativeFunction else MANY)


def _look_at_constructor(seen: Seen, value: Value, constructor: Value) -> None:
    is_ordinary = type(constructor) is Closure and constructor.lineage.inherited is not NOTHING
    is_ordinary = is_ordinary and isinstance(constructor.props.get("prototype"), JSObject)
    seen.places |= OWN if is_ordinary and getattr(value, "class_name", "") != "Proxy" else ELSEWHERE


def _look_at_iterable(seen: Seen, subject: Value) -> None:
    seen.note(ArrayRecord if iterates_plainly(subject, current_realm()) else MANY)


def _look_at_iteration(seen: Seen, record: Value) -> None:
    seen.note(type(record))
    if type(record) is ArrayRecord:
        _look_at_element(seen, record.iterator, record.next)


_NOTHING_TO_SEE = Seen(0)
_OPERATORS = (
    "add sub mul div mod pow bit_and bit_or bit_xor shl shr ushr lt le gt ge eq ne strict_eq strict_ne "
    "not negate bit_not increment decrement to_number to_numeric to_string concat coerce_this element_key"
)
_SAMPLED: dict[str, Callable[..., None] | None] = {
    **dict.fromkeys(_OPERATORS.split()),
    "get_property": _look_at_read,
    "set_property": _look_at_write,
    "get_element": _look_at_element,
    "set_element": _look_at_element,
    "in": lambda seen, index, target: _look_at_element(seen, target, index),
    "get_private": _look_at_private,
    "set_private": _look_at_private,
    "define_field": _look_at_field,
    "call": _look_at_callee,
    "call_method": _look_at_callee,
    "instanceof": _look_at_constructor,
    "get_iterator": _look_at_iterable,
    "iterator_next": _look_at_iteration,
}
