"""The links of a value's history: the row that each kind of step shows, and the place where the trail goes on."""

from __future__ import annotations

from typing import Any, NamedTuple

from glassjs.bytecode.disassembler import printable
from glassjs.bytecode.opcodes import Op
from glassjs.debug.flow import written
from glassjs.debug.inspect.call_stack import is_users, user_frames
from glassjs.debug.inspect.previews import brief, is_value
from glassjs.debug.questions.excursion import Past
from glassjs.debug.questions.places import Place, descend, key_name
from glassjs.debug.questions.rows import Operand, Row, row_at_pc, row_in, shown, source_text
from glassjs.debug.questions.stores import Route, Site
from glassjs.record import record
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, Value, flat, is_nullish, is_string
from glassjs.vm.frames import Frame

_MOST_OPERANDS = 8
_BAD_WORDS = "NaN", "undefined", "null"
_HANDING_ON = {
    Op.RETURN: "return",
    Op.RESOLVE_PROMISE: "return",
    Op.YIELD: "yield",
    Op.YIELD_RESULT: "yield",
    Op.AWAIT: "await",
    Op.THROW: "throw",
}


class Trail(NamedTuple):
    """The value in a place; or with keys, a part of it that no program has written since a built-in made it."""

    place: Place
    keys: tuple[Any, ...] = ()

    def read(self) -> Value:
        return descend(self.place.read(), self.keys)


@record
class Step:
    row: Row | None  # None for a plain copy
    trail: Trail | None = None  # None at the origin


class Result(NamedTuple):
    """What is known of an instruction's result, before it runs."""

    text: str
    is_bad: bool


def is_nan(value: Value) -> bool:
    return type(value) is float and value != value


def _is_bad(value: Value) -> bool:
    """NaN, undefined or null, or a text that one of them has got into."""
    if is_string(value):
        return any(word in flat(value) for word in _BAD_WORDS)
    return is_nan(value) or is_nullish(value)


def _trail(site: Site, route: Route, keys: tuple[Any, ...]) -> Trail | None:
    if route.operand < 0:
        return None
    if not route.keys:
        return Trail(Place(site.frame, route.operand), keys)
    return Trail(Place(descend(site.value(route.operand), route.keys[:-1]), route.keys[-1]), keys)


class Links:
    """Each method is called just before the instruction that it describes. One in a built-in is shown at its call."""

    def __init__(self, past: Past) -> None:
        self._past = past

    def _row(self, top: Any, kind: str, text: str = "", value: str = "") -> Row:
        frame = next(user_frames(top), None)
        text = text or (source_text(frame, frame.pc) if frame else "a built-in")
        return row_in(self._past.workspace, top, kind, self._past.now.clock, text, value)

    def _onward(self, site: Site, route: Route, keys: tuple[Any, ...], kind: str, text: str = "") -> Step:
        trail = _trail(site, route, keys)
        if trail is None:
            return Step(self._row(site.frame, "literal" if is_users(site.frame) else "built-in", text))
        return Step(self._row(site.frame, kind, text) if kind else None, trail)

    def copy(self, site: Site, route: Route, keys: tuple[Any, ...]) -> Step:
        return self._onward(site, route, keys, "")

    def store(self, site: Site, route: Route, keys: tuple[Any, ...], key: Any = None) -> Step:
        text = f"{printable(key_name(key))} of {source_text(site.frame, site.frame.pc)}" if type(key) is str else ""
        return self._onward(site, route, keys, "store", text if is_users(site.frame) else "")

    def hand_on(self, site: Site, route: Route, keys: tuple[Any, ...]) -> Step:
        keyword, text = _HANDING_ON.get(site.opcode, ""), source_text(site.frame, site.frame.pc)
        if not is_users(site.frame) or not (keyword or site.opcode.calls):
            return self.copy(site, route, keys)
        text = text if text.startswith(keyword) else f"{keyword} {text}"
        return self._onward(site, route, keys, keyword or "copy", text)

    def argument(self, site: Site, route: Route, keys: tuple[Any, ...], name: str) -> Step:
        if not is_users(site.frame):
            return self.copy(site, route, keys)
        return self._onward(site, route, keys, "argument", f"{name} of {source_text(site.frame, site.frame.pc)}")

    def handler(self, name: str, trail: Trail) -> Step:
        return Step(self._row(self._past.agent.frame, "argument", f"{name}, from a promise"), trail)

    def read(self, site: Site, place: Place, keys: tuple[Any, ...]) -> Step:
        if place.read() is not EMPTY:
            return Step(None, Trail(place, keys))
        row = self._row(site.frame, "missing")
        owner = site.operands.get("object", -1)
        name = register_name(site.frame, owner) if owner >= 0 and is_users(site.frame) else brief(place.holder)
        row.text += f": {name} has no {printable(key_name(place.key))}"
        row.operands = self._operands(site)
        return Step(row, Trail(place))  # it may have been deleted

    # Origins

    def origin(self, kind: str, text: str) -> Step:
        return Step(self._row(self._past.agent.frame, kind, text))

    def start_of_recording(self) -> Step:
        return Step(Row("start", self._past.start, "it was there when the recording began"))

    def literal(self, site: Site) -> Step:
        return self.copy(site, Route(-1), ())

    def missing_argument(self, site: Site, name: str) -> Step:
        row = self._row(site.frame, "missing")
        row.text += f": no argument is given for {name}"
        return Step(row)

    def unassigned(self, frame: Frame, register: int) -> Step:
        scopes = frame.loaded.code.debug.scopes
        names = [
            each.name for scope in scopes for each in scope.variables if not each.in_slot and each.index == register
        ]
        row = Row("missing", self._past.now.clock, f"{printable(names[0]) if names else 'it'} has not been assigned")
        return Step(row_at_pc(self._past.workspace, frame, 0, row) if is_users(frame) else self._row(frame, "built-in"))

    def parameter_name(self, frame: Frame, number: int) -> str:
        code = frame.loaded.code
        name = code.debug.register_names(0).get(number) if number <= code.parameter_count else None
        return "this" if number == 0 else printable(name) if name and name[0] != "%" else f"argument {number}"

    def describe(self, value: Value) -> Result:
        return Result(shown(value), _is_bad(value))

    def computation(self, site: Site, result: Result | Any, is_store: bool = False) -> Step:
        """A new value. If it is a bad one, and so is an operand, the trail goes on with that operand."""
        is_known = isinstance(result, Result)
        is_built_in = not is_users(site.frame) or (site.opcode.calls and site.call()[0].loaded is None)
        is_made = site.opcode.allocates or site.opcode.calls or site.opcode.group == "Literals"
        kind = "built-in" if is_built_in else "new" if is_made else "computation"
        row = self._row(site.frame, kind, value=result.text if is_known else "")
        row.operands = self._operands(site)
        inputs = [each for each in site.inputs() if each.operand >= 0]
        if site.opcode.arithmetic:
            suspects = [each for each in inputs if is_nan(value := site.read(each)) or is_nullish(value)]
        else:
            spreads = is_known and result.is_bad and result.text not in ("undefined", "null")
            suspects = inputs if spreads else []
        if is_known and result.is_bad and site.opcode.arithmetic:
            suspects += inputs
        suspect = next((each for each in suspects if _is_bad(site.read(each))), None)
        return Step(row, suspect and _trail(site, suspect, ()))

    def _operands(self, site: Site) -> list[Operand]:
        frame = next(user_frames(site.frame), None)
        if frame is None:
            return []
        site, time = Site(frame), self._past.now.clock
        registers = dict.fromkeys(each.operand for each in site.inputs() if each.operand >= 0)
        return [
            Operand(register_name(frame, register), shown(value), time, frame.depth, register)
            for register in registers
            if is_value(value := frame.registers[register]) and not _is_namespace(site, register, value)
        ][:_MOST_OPERANDS]


def _is_namespace(site: Site, register: int, value: Value) -> bool:
    """Whether it is only the `Math` of `Math.round(x)`."""
    return register == site.operands.get("this") and isinstance(value, JSObject) and value.shape.realm is not None


def register_name(frame: Frame, register: int) -> str:
    """A variable's name; or for a temporary, the expression that is computed into it."""
    code = frame.loaded.code
    name = code.debug.register_names(frame.pc).get(register)
    if name is not None and name[0] != "%":
        return printable(name)
    writers = [each.pc for each in code.instructions() if each.pc < frame.pc and register in written(each)]
    return source_text(frame, writers[-1]) if writers else f"r{register}"
