"""Type feedback: the kinds of value that the interpreter has seen at each instruction of a warm function.

All speculation rests on this feedback. A *recorder* wraps a handler, takes a few samples and uninstalls itself. A
failed speculation installs all of the function's recorders again.
"""

from __future__ import annotations

from _weakref import ref
from collections.abc import Callable, Mapping
from typing import Any, Final

from glassjs.bytecode.opcodes import OPCODES
from glassjs.runtime.access import find_data, is_plain_store
from glassjs.runtime.agent import current_realm
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.conversions import to_key
from glassjs.runtime.declare import SELF_HOSTED_INTRINSICS
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.inline_caches import has_free_elements
from glassjs.runtime.iteration import ArrayRecord, iterates_plainly
from glassjs.runtime.layouts import FastObject, Layout
from glassjs.runtime.objects import JSObject, is_ordinary
from glassjs.runtime.properties import Accessor, Deferred
from glassjs.runtime.realm import DECLARED
from glassjs.runtime.shapes import NOTHING
from glassjs.runtime.symbols import HAS_INSTANCE
from glassjs.runtime.typed_arrays import TypedArray
from glassjs.runtime.values import EMPTY, INFINITY, Rope, Value
from glassjs.vm.closures import Closure, InstructionHandler, LoadedFunction
from glassjs.vm.hotness import warm_early
from glassjs.vm.interpreter.handlers.decoding import gather
from glassjs.vm.jit.flow import Flow, FlowInstruction, members
from glassjs.vm.jit.type_inference import ANY, FLOAT, INT, KIND_OF_CLASS, OBJECT, OTHER, ROPE, SMALL

# Traits of numbers, in the bits above the kinds.
NEGATIVE, LARGE, WIDE, FRACTION, NOT_FINITE = (ANY + 1 << bit for bit in range(5))
_LARGE = 1 << 24

# Where a property or an element was found.
OWN, INHERITED, ACCESSOR, OWN_ACCESSOR, AT_END, MISSING, ELSEWHERE = (1 << bit for bit in range(7))

MANY: Final = object()
SELF_HOSTED: Final = "$"  # in place of an owner's name, for the intrinsics that only self-hosted built-ins can call
GLOBAL: Final = ""  # in place of an owner's name, for a constructor such as `String`

_FIRST_SAMPLES = 5
_SAMPLES_AFTER_FAILURE = 2
_MOST_OPERANDS = 12
_MOST_CALLEES = 3
_MOST_LAYOUTS = 32
_PLAIN_KINDS = {cls: kind for cls, kind in KIND_OF_CLASS.items() if kind not in (INT, FLOAT, ROPE)} | {Closure: OBJECT}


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
    if cls is Rope and type(value.right) is range:
        return ROPE | OTHER  # JIT code would flatten a sliced string, which generic code reads in place
    return KIND_OF_CLASS.get(cls) or (OBJECT if isinstance(value, JSObject) else OTHER)


def is_builtin(callee: object, owner: str, name: str) -> bool:
    """Whether the callee is the original built-in, such as ("Math", "sqrt"), or a SELF_HOSTED intrinsic."""
    if type(callee) is not NativeFunction:
        return False
    if owner == GLOBAL:
        return callee.realm.intrinsics.get(name) is callee
    members: Mapping[Any, Deferred] = (
        SELF_HOSTED_INTRINSICS if owner == SELF_HOSTED else DECLARED[owner].members if owner in DECLARED else {}
    )
    return name in members and callee.realm.members.get(members[name]) is callee


class TypeFeedback:
    """The kinds and traits of one instruction's first operands and of its result."""

    __slots__ = (
        "operands", "result", "places", "is_intercepted", "calls", "callees", "callback", "forwarded", "receiver",
        "detail", "layouts",
    )  # fmt: skip

    def __init__(self, count: int) -> None:
        self.operands = [0] * count
        self.result = 0
        self.places = 0
        self.is_intercepted = False  # whether a keyed access has needed more than the data in `props` and `items`
        self.calls = 0  # how many have been sampled
        self.callees: tuple[LoadedFunction, ...] = ()  # empty unless they were few, and none a built-in in Python
        self.callback: Any = None  # the `LoadedFunction` of the first argument of a self-hosted method; or else MANY
        self.forwarded: TypeFeedback | None = None  # of `f.call(x)` on a built-in `f`, as if it were `x.f()`
        self.receiver: type | None = None  # the class of the last receiver of a built-in method
        # a built-in callee, an `ElementKind` or an iterator record's class; MANY if polymorphic
        self.detail: Any = None
        self.layouts: tuple[ref[Layout] | None, ...] = ()  # of a property's receivers; None for dictionary mode

    def kinds(self, index: int) -> int:
        return self.operands[index] & ANY

    def only(self, kinds: int, *indices: int) -> bool:
        """Whether the operands at these indices, or by default all operands, have had only these kinds."""
        seen = 0
        for traits in map(self.operands.__getitem__, indices) if indices else self.operands:
            seen |= traits
        return not seen & ANY & ~kinds

    def note_receiver(self, target: JSObject) -> None:
        layout = ref(target.layout) if isinstance(target, FastObject) else None
        if layout not in self.layouts:
            self.layouts = *self.layouts[-_MOST_LAYOUTS:], layout

    def count_fast(self) -> int:
        """How many of the receivers' layouts still make fast objects."""
        count = 0
        for each in self.layouts:
            if each is not None and (layout := each()) is not None and layout.fast_class is not None:
                count += 1
        return count

    def summary(self) -> object:
        """A value that changes whenever the code for the instruction would."""
        fast = self.count_fast()
        found = self.places, self.is_intercepted, fast > 0, fast < len(self.layouts)
        called = self.callees, self.receiver, self.forwarded and self.forwarded.summary()
        return *self.operands, self.result, self.detail, found, called

    def note(self, detail: object) -> None:
        self.detail = detail if self.detail is None or self.detail is detail else MANY


class Recorder:
    __slots__ = ("vector", "instruction", "handler", "feedback", "fetch", "before", "after", "round", "samples")

    def __init__(self, vector: FeedbackVector, instruction: FlowInstruction, handler: InstructionHandler) -> None:
        inputs = instruction.inputs[:_MOST_OPERANDS]
        self.vector = vector
        self.instruction = instruction
        self.handler = handler
        self.feedback = vector.slots[instruction.pc] = TypeFeedback(len(inputs))
        self.fetch = gather([*map(vector.loaded.decoder.places.get, inputs, inputs)])
        self.before, self.after = _BEFORE.get(instruction.name), _AFTER.get(instruction.name)
        self.round = vector.round
        self.samples = _FIRST_SAMPLES

    def record(self, r: list[Value]) -> int:
        vector, instruction, feedback = self.vector, self.instruction, self.feedback
        if self.round != vector.round:
            self.round, self.samples = vector.round, max(self.samples, _SAMPLES_AFTER_FAILURE)
        self.samples -= 1
        if self.samples < 0:
            return self.handler(r)
        if not self.samples:
            vector.loaded.handler_table.set_base(instruction.pc, self.handler)
        values, operands, index = self.fetch(r), feedback.operands, 0
        for value in values:
            operands[index] |= _PLAIN_KINDS.get(type(value)) or classify(value)
            index += 1  # noqa: SIM113 - `enumerate` is slow for so few
        if self.before is not None:
            self.before(feedback, *values)
        following = self.handler(r)
        if self.after is not None:  # by now the handler has filled the inline caches
            self.after(feedback, values[0], vector.constants[instruction.operands[2 if instruction.writes else 1]])
        if instruction.writes:
            result = r[instruction.out]
            feedback.result |= ANY if following < 0 else _PLAIN_KINDS.get(type(result)) or classify(result)
        return following


class FeedbackVector:
    def __init__(self, loaded: LoadedFunction, flow: Flow) -> None:
        self.loaded = loaded
        self.flow = flow
        self.constants = loaded.decoder.constants
        self.slots: dict[int, TypeFeedback] = {}  # by pc, for every instruction that has run
        self.at_loops: dict[int, dict[int, TypeFeedback]] = {}  # by the pc of a loop's start, and by register
        self.no_speculation: set[int] = set()  # where speculation has failed for reasons that no sample shows
        self.is_inlinable = True  # until an attempt has failed
        self.round = 0
        # by pc: the handlers with which the function records; an instruction that needs no samples has its plain one
        self.handlers: list[InstructionHandler] = [self._run_first] * len(flow.code.bytecode)

    def _run_first(self, r: list[Value]) -> int:
        """The handler of every instruction that has not run since the function became warm."""
        loaded = self.loaded
        pc = loaded.realm.agent.running_frame.pc
        instruction, handler = self.flow.instructions[pc], loaded.decoder.handler_at(pc)
        if instruction.name in _SAMPLED:
            handler = Recorder(self, instruction, handler).record
        else:
            self.slots[pc] = _NO_FEEDBACK
        self.handlers[pc] = handler
        loaded.handler_table.set_base(pc, handler)
        return handler(r)

    def is_worth_compiling(self, pc: int) -> bool:
        """Whether the code at a pc has run, or is a plain return, which costs less to compile than to bail out of."""
        if pc in self.slots:
            return True
        instruction = self.flow.instructions[pc]
        if instruction.name in ("load_const", "move"):
            instruction = self.flow.instructions.get(instruction.next_pc, instruction)
        return instruction.name == "return"

    def inlined_at(self, pc: int) -> list[LoadedFunction]:
        """The functions that JIT code may have inlined at a pc."""
        feedback = self.slots.get(pc)
        if feedback is None or not feedback.callees:
            return []
        return [each for each in (*feedback.callees, feedback.callback) if type(each) is LoadedFunction]

    def sample_loop(self, start: int, r: list[Value]) -> None:
        """Sample the registers whose guards could be hoisted: those that the loop changes at most by arithmetic."""
        registers = self.at_loops.get(start)
        if registers is None:
            loop = self.flow.loops[start]
            wanted = members(self.flow.blocks[start].live & loop.typed)
            registers = {each: TypeFeedback(0) for each in wanted if loop.only_calculates(each)}
            self.at_loops[start] = registers
        for register, feedback in registers.items():
            value = r[register]
            feedback.result |= classify(value)
            if type(value) is TypedArray:
                feedback.note(value.kind)


def _record_read(feedback: TypeFeedback, target: Value, key: str) -> None:
    if isinstance(target, JSObject):
        shape = target.shape
        feedback.note_receiver(target)
        if key in (target.layout.slots if isinstance(target, FastObject) else target.props):
            is_unset = isinstance(target, FastObject) and not hasattr(target, target.layout.slots[key])
            feedback.places |= MISSING if is_unset else OWN
        elif type(entry := shape.attributes.get(key)) is Accessor and entry.getter and not shape.is_exotic:
            feedback.places |= OWN_ACCESSOR
            _record_callee(feedback, entry.getter)
        else:
            feedback.places |= (
                INHERITED if key in shape.inherited else ACCESSOR if key in shape.accessors else ELSEWHERE
            )
            if key in shape.accessors:
                _record_callee(feedback, shape.accessors[key].getter)


def _record_write(feedback: TypeFeedback, target: Value, key: str) -> None:
    if isinstance(target, JSObject):
        feedback.note_receiver(target)
        if key in target.shape.settable:
            feedback.places |= OWN
            return
        if key in target.shape.accessors and target.shape.accessors[key].setter:
            is_hidden = key in (target.layout.slots if isinstance(target, FastObject) else target.props)
            feedback.places |= ELSEWHERE if is_hidden else ACCESSOR
            return
    feedback.places |= ELSEWHERE


def _record_element(feedback: TypeFeedback, target: Value, index: Value, *_: Value) -> None:
    if type(target) is JSArray or type(target) is TypedArray or type(target) is str:
        items: Any = target.items if type(target) is JSArray else target.view if type(target) is TypedArray else target
        if type(target) is TypedArray:
            feedback.note(target.kind)
        if not ((type(index) is int or (type(index) is float and index.is_integer())) and index >= 0):
            feedback.places |= ELSEWHERE
        elif index < len(items) and items[int(index)] is not EMPTY:
            feedback.places |= OWN
        elif type(target) is JSArray and not has_free_elements(target):
            feedback.places |= ELSEWHERE
        else:
            feedback.places |= AT_END if index == len(items) else MISSING
    elif isinstance(target, JSObject):
        feedback.places |= OWN if type(index) is not bool and index in target.props else ELSEWHERE


def _record_keyed_read(feedback: TypeFeedback, target: Value, index: Value) -> None:
    _record_element(feedback, target, index)
    if feedback.places != OWN or type(target) is not JSArray:
        feedback.is_intercepted |= not isinstance(target, JSObject) or find_data(target, index) is EMPTY


def _record_keyed_write(feedback: TypeFeedback, target: Value, index: Value, value: Value) -> None:
    _record_element(feedback, target, index)
    if not feedback.is_intercepted:
        is_key = type(index) in (str, int) and to_key(index) is index
        feedback.is_intercepted = not (is_key and isinstance(target, JSObject) and is_plain_store(target, index))


def _record_private(feedback: TypeFeedback, target: Value, name: Value, *_: Value) -> None:
    feedback.places |= OWN if name.brand is None else INHERITED if name.method is not None else ACCESSOR


def _record_field(feedback: TypeFeedback, target: Value, key: Value, *_: Value) -> None:
    if isinstance(target, JSObject):
        feedback.note_receiver(target)
    feedback.places |= OWN if is_ordinary(target) and target.shape.shared is None else ELSEWHERE


def _record_callee(feedback: TypeFeedback, callee: Value, *_: Value) -> None:
    feedback.note(callee if type(callee) is NativeFunction else MANY)
    known = feedback.callees
    if type(callee) is not Closure:
        feedback.callees = ()
    elif (known or not feedback.calls) and callee.loaded not in known:
        feedback.callees = (*known, callee.loaded) if len(known) < _MOST_CALLEES else ()
    feedback.calls += 1
    if len(feedback.callees) > 1:  # each gets only a part of the calls
        for loaded in feedback.callees:
            warm_early(loaded)


def _record_method_call(feedback: TypeFeedback, callee: Value, this: Value, *arguments: Value) -> None:
    _record_callee(feedback, callee)
    if type(callee) is NativeFunction:
        feedback.receiver = type(this)
        if callee.name == "call" and arguments:
            _record_forwarding(feedback, this, *arguments)
    elif type(callee) is Closure and callee.loaded.artifact.is_builtin:
        first = arguments[0] if arguments else None
        loaded = first.loaded if type(first) is Closure and type(this) is JSArray else MANY
        feedback.callback = loaded if feedback.callback in (None, loaded) else MANY


def _record_forwarding(feedback: TypeFeedback, *values: Value) -> None:
    if feedback.calls == 1 and type(values[0]) is NativeFunction:
        feedback.forwarded = TypeFeedback(len(values))
    if (forwarded := feedback.forwarded) is not None:
        forwarded.note(values[0] if type(values[0]) is NativeFunction else MANY)
        forwarded.operands, forwarded.receiver, forwarded.result = feedback.operands[1:], type(values[1]), ANY


def _record_constructor(feedback: TypeFeedback, value: Value, constructor: Value) -> None:
    """OWN for a direct heir of `Function.prototype`, whose `Symbol.hasInstance` never changes; else INHERITED."""
    feedback.note(type(constructor))
    is_plain = type(constructor) in (Closure, NativeFunction) and not constructor.has_own(HAS_INSTANCE)
    is_proxy = isinstance(value, JSObject) and value.class_name == "Proxy"
    if is_proxy or not (is_plain and isinstance(constructor.props.get("prototype"), JSObject)):
        feedback.places |= ELSEWHERE
    elif constructor.shape.proto is current_realm().function_prototype:
        feedback.places |= OWN
    else:
        feedback.places |= ELSEWHERE if constructor.shape.inherited is NOTHING else INHERITED


def _record_iterable(feedback: TypeFeedback, subject: Value) -> None:
    feedback.note(ArrayRecord if iterates_plainly(subject, current_realm()) else MANY)


def _record_iteration(feedback: TypeFeedback, record: Value) -> None:
    feedback.note(type(record))
    if type(record) is ArrayRecord:
        _record_element(feedback, record.iterator, record.next)


_NO_FEEDBACK = TypeFeedback(0)
_AFTER = {"get_property": _record_read, "set_property": _record_write}
_BEFORE: dict[str, Callable[..., None]] = {
    "get_element": _record_keyed_read,
    "set_element": _record_keyed_write,
    "in": lambda feedback, index, target: _record_keyed_read(feedback, target, index),
    "get_private": _record_private,
    "set_private": _record_private,
    "define_field": _record_field,
    "call": _record_callee,
    "call_method": _record_method_call,
    "new": _record_callee,
    "construct": _record_callee,
    "instanceof": _record_constructor,
    "get_iterator": _record_iterable,
    "append_spread": lambda feedback, array, subject: _record_iterable(feedback, subject),
    "iterator_next": _record_iteration,
}
_SAMPLED = {
    *_BEFORE,
    *_AFTER,
    *(opcode.name for opcode in OPCODES if opcode.group == "Operators" or opcode.condition),
    "coerce_this",
    "element_key",
}
