"""Routes: which operand of an instruction, or which part of one, a stored or returned value is a copy of."""

from __future__ import annotations

from typing import Any, NamedTuple

from glassjs.builtins.function.constructor import BoundFunction
from glassjs.bytecode import opcodes
from glassjs.bytecode.artifact import Instruction
from glassjs.bytecode.opcodes import Op
from glassjs.debug.flow import read
from glassjs.debug.questions import built_ins
from glassjs.debug.questions.places import (
    CONTENT,
    Argument,
    Place,
    descend,
    find_property,
    global_place,
    property_key,
    same,
    unwrapped,
)
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, Value
from glassjs.vm.constants import constant_value
from glassjs.vm.debug_mode import OPTIMISED_OUT
from glassjs.vm.frames import Frame

PROPERTY_READS = Op.GET_PROPERTY, Op.GET_ELEMENT, Op.GET_PRIVATE, Op.GET_METHOD, Op.GET_SUPER, Op.GET_BINDING
_PROPERTY_STORES = Op.SET_PROPERTY, Op.SET_ELEMENT, Op.DEFINE_FIELD, Op.DEFINE_PRIVATE, Op.SET_PRIVATE, Op.SET_BINDING
_GLOBAL_STORES = Op.SET_GLOBAL, Op.INIT_GLOBAL, Op.DEFINE_GLOBAL, Op.HOIST_GLOBAL


class Route(NamedTuple):
    """An operand, which is a register or the complement of a constant's index, and the keys that lead down from it."""

    operand: int
    keys: tuple[Any, ...] = ()


class Site:
    """A frame's current instruction, with its operands by name. It must not have written its result yet."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.instruction: Instruction = frame.loaded.code.instruction_at(frame.pc)
        self.opcode = self.instruction.opcode
        self.operands: dict[str, Any] = dict(zip(self.opcode.fields, self.instruction.operands, strict=True))

    def value(self, operand: int) -> Value:
        return unwrapped(self.frame.registers[operand]) if operand >= 0 else self.constant(~operand)

    def constant(self, index: int) -> Value:
        return constant_value(self.frame.loaded.code.constants[index])

    def field(self, name: str) -> Value:
        return self.value(self.operands[name])

    def read(self, route: Route) -> Value:
        return descend(self.value(route.operand), route.keys)

    def place(self, route: Route) -> Place:
        """The route does not start at a constant."""
        if not route.keys:
            return Place(self.frame, route.operand)
        return Place(descend(self.value(route.operand), route.keys[:-1]), route.keys[-1])

    def read_property(self) -> Place | None:
        """Where a read finds its property. None if code makes the value."""
        owner = self.value(self.instruction.operands[1])
        return find_property(owner, self.key) if isinstance(owner, JSObject) and self.key is not None else None

    @property
    def name(self) -> str:
        name: str = self.constant(self.operands["name"])
        return name

    @property
    def key(self) -> Any:
        """Of the property that it reads or writes."""
        return property_key(self.name if "name" in self.operands else self.field("key"))

    @property
    def cell(self) -> Place:
        return Place(self.frame.registers[self.frame.loaded.slot_position(self.operands["slot"])], CONTENT)

    @property
    def has_operands(self) -> bool:
        """JIT code does not keep them while the instruction calls something."""
        return all(self.frame.registers[each] is not OPTIMISED_OUT for each in read(self.instruction))

    def inputs(self) -> list[Route]:
        """What it reads; of a call, `this` and the arguments."""
        if self.opcode.calls:
            return [route for route in self.arguments() if route is not None]
        found: list[int] = []
        for kind, operand in zip(self.opcode.kinds, self.instruction.operands, strict=True):
            if kind in (opcodes.REGISTER, opcodes.VALUE, opcodes.VALUES):
                found += operand if kind == opcodes.VALUES else [operand]
        return [*map(Route, found)]

    def arguments(self) -> list[Route | None]:
        """Of a call: `this`, which is None if the call gives none, and then the arguments."""
        this = Route(self.operands["this"]) if "this" in self.operands else None
        if "array" in self.operands:
            return [this, *(Route(self.operands["array"], (index,)) for index in range(self.field("array").length))]
        return [this, *map(Route, self.operands["arguments"])]

    def call(self) -> tuple[Value, list[Route | None]]:
        """The function that a call really runs, with its arguments: `call`, `apply` and `bind` are seen through."""
        callee, routes = self.field("callee"), self.arguments()
        while isinstance(callee, NativeFunction):
            values = [route and self.read(route) for route in routes]
            if isinstance(callee, BoundFunction):
                is_outermost, operand = callee is self.field("callee"), self.operands["callee"]
                bound = [Route(operand, (Argument(number),)) for number in range(len(callee.arguments) + 1)]
                routes = [*(each if is_outermost else None for each in bound), *routes[1:]]
                callee = callee.target
            elif (forwarded := built_ins.forwarded_call(callee, values)) is not None:
                callee, routes = forwarded[0], [_below(routes, path) for path in forwarded[1]]
            else:
                break
        return callee, routes

    def copied_by_built_in(self, target: Value, key: Any) -> Route | None:
        """What a built-in copies to a key of an object that exists; with the target EMPTY, to a key of its result."""
        callee, routes = self.call()
        if not isinstance(callee, NativeFunction):
            return None
        values = [route and self.read(route) for route in routes]
        return _below(routes, built_ins.copied_to(callee, values, target, key))

    def stored_in(self, place: Place) -> Route | None:
        """What this instruction is about to store in a cell, a property or an entry; None if nothing."""
        if self.opcode.calls:
            return self.copied_by_built_in(*place)
        if self.opcode is Op.SET_CELL:
            target = self.cell
        elif self.opcode in _GLOBAL_STORES:
            target = global_place(self.frame.loaded.realm, self.name)
        elif self.opcode in _PROPERTY_STORES and self.value(self.instruction.operands[0]) is place.holder:
            target = Place(place.holder, self.key)
        else:
            return None
        return Route(self.operands["val"]) if target.holder is place.holder and target.key == place.key else None

    def rewrites(self, place: Place) -> bool:
        """Whether it stores the value that a place has already, which no comparison would notice."""
        route = self.stored_in(place)
        return route is not None and (value := place.read()) is not EMPTY and same(self.read(route), value)


def _below(routes: list[Route | None], path: built_ins.Path | None) -> Route | None:
    route = routes[path[0]] if path is not None and path[0] < len(routes) else None
    return None if route is None or path is None else Route(route.operand, (*route.keys, *path[1:]))
