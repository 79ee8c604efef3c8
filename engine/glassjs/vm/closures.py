"""Closures: a `LoadedFunction` is a compiled function in one realm, and a `Closure` adds the captured cells."""

from __future__ import annotations

from _weakref import ref
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from glassjs.bytecode.artifact import FunctionCode, FunctionInfo, ProgramArtifact
from glassjs.runtime.barrier import mark_new, open_logs
from glassjs.runtime.functions import LENGTH_AND_NAME, Behaviour
from glassjs.runtime.layouts import new_instance
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import prototype_from_constructor
from glassjs.runtime.properties import NO_ATTRIBUTES, WRITABLE, WRITABLE_CONFIGURABLE, Attributes, Deferred
from glassjs.runtime.realm import Realm
from glassjs.runtime.shapes import shape_for
from glassjs.runtime.values import EMPTY, Value
from glassjs.text import to_units
from glassjs.vm.environment import Cell
from glassjs.vm.hotness import runs_jit_code
from glassjs.vm.interpreter import loop

if TYPE_CHECKING:
    from glassjs.vm.frames import SuspendPoint
    from glassjs.vm.interpreter.decoder import Decoder
    from glassjs.vm.interpreter.handler_table import HandlerTable
    from glassjs.vm.jit.tiering import WarmFunction

# The handler of one decoded instruction. It takes the frame's register file, and returns the next pc.
InstructionHandler: TypeAlias = Callable[[list[Value]], int]


class LoadedProgram:
    """An artifact in one realm."""

    __slots__ = ("artifact", "realm", "loaded_functions", "template_objects", "__weakref__")
    is_undone = False

    def __init__(self, artifact: ProgramArtifact, realm: Realm) -> None:
        self.artifact = artifact
        self.realm = realm
        self.loaded_functions: dict[int, LoadedFunction] = {}
        self.template_objects: dict[int, JSObject] = {}  # of tagged templates, by the offset of the site
        realm.agent.programs.add(ref(self, realm.agent.programs.discard))
        for supervisor in realm.agent.supervisors:
            supervisor.program_loaded(self)

    def loaded_function(self, index: int) -> LoadedFunction:
        return self.loaded_functions.get(index) or self.loaded_functions.setdefault(index, LoadedFunction(self, index))


class LoadedFunction:
    """A function's code in one realm, shared by all its closures.

    A frame's *register file* is one list: registers, the function's own slots, constants, and the closure's cells.
    """

    __slots__ = (
        "program", "artifact", "realm", "info", "shape", "call", "construct",
        "handlers", "incoming", "blank", "decoder", "handler_table", "suspend_points", "heat", "effort", "warm",
    )  # fmt: skip
    is_undone = False
    unwalked = "handlers", "decoder", "handler_table", "warm"

    info: FunctionInfo

    def __init__(self, program: LoadedProgram, index: int) -> None:
        self.program = program
        self.artifact = program.artifact
        self.realm = program.realm
        self.info = info = program.artifact.functions[index]
        flavour = _flavour(info)
        proto = self.realm.intrinsic(f"{function_class(info)}.prototype")
        self.shape = shape_for(proto, flavour, _PRESETS[flavour])
        self.call: Behaviour = call_closure  # the initial `call` of new closures; `construct` is the same for `new`
        is_constructor = flavour in ("function", "sloppy function", "class")
        self.construct: Behaviour | None = construct_closure if is_constructor else None
        self.heat, self.effort = 0, 1.0  # see `hotness.py`
        self.warm: WarmFunction | None = None

        # Filled in by the decoder, at the first call.
        self.handlers: Sequence[InstructionHandler] = ()  # by pc; only `handler_table` changes them
        self.decoder: Decoder
        self.handler_table: HandlerTable
        self.suspend_points: dict[int, SuspendPoint] = {}  # by the pc of each instruction that suspends
        self.incoming = -1  # how many registers a call fills: `this` and the parameters
        self.blank: list[Value] = []  # the initial contents of the rest of the register file, up to the closure's cells

    @property
    def code(self) -> FunctionCode:
        return self.artifact.code(self.info.index)

    def slot_position(self, slot: int) -> int:
        """The index of a slot in the register file."""
        captured = len(self.info.captures)
        return self.incoming + len(self.blank) + slot if slot < captured else self.code.register_count + slot - captured


class Closure(JSObject):
    __slots__ = ("call", "construct", "loaded", "cells")

    class_name = "Function"
    loaded: LoadedFunction

    def __init__(self, loaded: LoadedFunction, cells: Sequence[Cell] = ()) -> None:
        self.props = {}
        self.shape = loaded.shape
        self.call = loaded.call
        self.construct = loaded.construct
        self.loaded = loaded
        self.cells = cells
        if open_logs:
            mark_new(self)

    @property
    def realm(self) -> Realm:
        return self.loaded.realm

    @property
    def name(self) -> str:
        return self.loaded.info.name

    @property
    def length(self) -> int:
        return self.loaded.info.length

    def source_text(self) -> str | None:
        artifact = self.loaded.artifact
        start, end = self.loaded.info.text
        return None if artifact.is_builtin else to_units(artifact.source.text[start:end]) or None


def call_closure(fn: Closure, *this_and_arguments: Value) -> Value:
    if runs_jit_code(fn, False):
        return fn.call(fn, *this_and_arguments)
    return loop.run_function(fn, this_and_arguments, None)


def construct_closure(fn: Closure, new_target: JSObject, *arguments: Value) -> Value:
    if runs_jit_code(fn, True):
        return fn.construct(fn, new_target, *arguments)
    return loop.run_function(fn, (new_this(fn, new_target), *arguments), new_target)


def new_this(constructor: Closure, new_target: JSObject) -> Value:
    """The `this` that a constructor starts with. A derived constructor has none until `super()` returns."""
    if constructor.loaded.info.is_derived:
        return EMPTY
    proto = new_target.props.get("prototype")
    if not isinstance(proto, JSObject):
        proto = prototype_from_constructor(new_target, "Object.prototype")
    return new_instance(proto, constructor.loaded.realm.agent)


def function_class(info: FunctionInfo) -> str:
    if info.parent < 0:
        return "Function"
    return f"{'Async' if info.is_async else ''}{'Generator' if info.is_generator else ''}Function"


def generator_prototype_name(info: FunctionInfo) -> str:
    return "AsyncGeneratorPrototype" if info.is_async else "GeneratorPrototype"


def _flavour(info: FunctionInfo) -> str:
    if info.is_generator:
        return "generator"
    if info.kind == "constructor":
        return "class"
    if info.kind != "function" or info.is_async:
        return "method"
    return "function" if info.strict else "sloppy function"


def _instance_prototype(function: Closure) -> JSObject:
    prototype = function.realm.new_object()
    prototype.define("constructor", function, WRITABLE_CONFIGURABLE)
    return prototype


def _generator_prototype(function: Closure) -> JSObject:
    return JSObject(function.realm.intrinsic(generator_prototype_name(function.loaded.info)))


def _reflection(name: str) -> Deferred:
    def build(function: Closure) -> Value:
        from glassjs.vm.legacy_reflection import accessor

        return accessor(function, name)

    return Deferred(build, NO_ATTRIBUTES)


_PROTOTYPE = Deferred(_instance_prototype, WRITABLE)
_PRESETS: dict[str, Attributes] = {
    "method": LENGTH_AND_NAME,
    "function": {**LENGTH_AND_NAME, "prototype": _PROTOTYPE},
    # own `arguments` and `caller` shadow the throwing accessors of Function.prototype, for old code
    "sloppy function": {
        **LENGTH_AND_NAME,
        "arguments": _reflection("arguments"),
        "caller": _reflection("caller"),
        "prototype": _PROTOTYPE,
    },
    "generator": {**LENGTH_AND_NAME, "prototype": Deferred(_generator_prototype, WRITABLE)},
    "class": {**LENGTH_AND_NAME, "prototype": Deferred(lambda function: None, NO_ATTRIBUTES)},  # `init_class` sets it
}
