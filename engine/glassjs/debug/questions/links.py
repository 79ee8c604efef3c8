"""The links of a value's history: the row that each kind of step shows, and the place where the trail goes on."""

from __future__ import annotations

from typing import Any, NamedTuple

from glassjs.bytecode.disassembler import printable
from glassjs.bytecode.opcodes import Op
from glassjs.debug.flow import written
from glassjs.debug.inspect.previews import brief, is_value
from glassjs.debug.questions.excursion import Past
from glassjs.debug.questions.places import Place, descend, key_name
from glassjs.debug.questions.rows import Operand, Row, row_at_pc, row_in, shown, shown_frame, source_text
from glassjs.debug.questions.stores import Route, Site
from glassjs.record import record
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, Value, flat, is_nullish, is_string
from glassjs.vm.debug_mode import OPTIMISED_OUT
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
    may_repeat: bool = False  # the row only names a call, of which the next row may say more


class Result(NamedTuple):
    """What is known of an instruction's result, before it runs."""

    text: str
    is_spoilt: bool


def is_nan(value: Value) -> bool:
    return type(value) is float and value != value


def _is_spoilt(value: Value) -> bool:
    """NaN; or a text that NaN, undefined or null has got into."""
    return is_nan(value) or (is_string(value) and any(word in flat(value) for word in _BAD_WORDS))


def describe(value: Value) -> Result:
    return Result(shown(None if value is EMPTY else value), _is_spoilt(value))


def _trail(site: Site, route: Route, keys: tuple[Any, ...]) -> Trail | None:
    return None if route.operand < 0 else Trail(site.place(route), keys)


class Links:
    """Each method is called just before the instruction that it describes.

    One in a built-in or a skipped file is shown at the call that has led there.
    """

    def __init__(self, past: Past) -> None:
        self._past = past

    def _is_shown(self, frame: Frame) -> bool:
        return shown_frame(self._past.workspace, frame) is frame

    def _row(self, top: Any, kind: str, text: str = "", value: str = "") -> Row:
        frame = shown_frame(self._past.workspace, top)
        text = text or (source_text(frame, frame.pc) if frame else "a built-in")
        return row_in(self._past.workspace, top, kind, self._past.now.clock, text, value)

    def _onward(self, site: Site, route: Route, keys: tuple[Any, ...], kind: str, text: str = "") -> Step:
        trail = _trail(site, route, keys)
        if trail is None:
            return self._constant(site, site.value(route.operand), text)
        return Step(self._row(site.frame, kind, text) if kind else None, trail)

    def _constant(self, site: Site, value: Value, text: str = "") -> Step:
        """The compiler supplies undefined where the source gives no value."""
        row = self._row(site.frame, "literal" if self._is_shown(site.frame) else "built-in", text)
        if row.kind == "built-in":
            row.operands = self._operands(site)
        elif value is None and "undefined" not in row.text and "void" not in row.text:
            row.kind = "missing"
            row.text = (
                f"{row.function}: it returns no value" if site.opcode.completes else f"{row.text}: no value is given"
            )
        return Step(row)

    def copy(self, site: Site, route: Route, keys: tuple[Any, ...]) -> Step:
        return self._onward(site, route, keys, "")

    def store(self, site: Site, route: Route, keys: tuple[Any, ...], key: Any = None) -> Step:
        text = f"{source_text(site.frame, site.frame.pc)}, as {printable(key)}" if type(key) is str else ""
        return self._onward(site, route, keys, "store", text if self._is_shown(site.frame) else "")

    def hand_on(self, site: Site, route: Route, keys: tuple[Any, ...]) -> Step:
        keyword, text = _HANDING_ON.get(site.opcode, ""), source_text(site.frame, site.frame.pc)
        is_implicit = site.opcode.completes and (text == "}" or site.frame.loaded.info.parent < 0)
        if site.opcode is Op.RETURN and not is_implicit and self._returns_from_skipped_file(site.frame):
            step = self._onward(site, route, keys, "return")
            if step.row is not None and step.trail is not None:
                step.row.text, step.may_repeat = f"returned by {step.row.text}", True
            return step
        if is_implicit or not self._is_shown(site.frame) or not (keyword or site.opcode.calls):
            return self.copy(site, route, keys)
        text = text if text.startswith(keyword) else f"{keyword} {text}"
        return self._onward(site, route, keys, keyword or "copy", text)

    def _returns_from_skipped_file(self, frame: Frame) -> bool:
        caller = frame.caller
        is_called_by_user = isinstance(caller, Frame) and self._past.workspace.scripts.is_visible(caller)
        return is_called_by_user and not frame.loaded.artifact.is_builtin and not self._is_shown(frame)

    def argument(self, site: Site, route: Route, keys: tuple[Any, ...], name: str) -> Step:
        if not self._is_shown(site.frame):
            return self.copy(site, route, keys)
        return self._onward(site, route, keys, "argument", f"{source_text(site.frame, site.frame.pc)}, as {name}")

    def handler(self, name: str, trail: Trail) -> Step:
        return Step(self._row(self._past.agent.frame, "argument", f"a promise, as {name}"), trail)

    def read(self, site: Site, place: Place, keys: tuple[Any, ...]) -> Step:
        if place.read() is not EMPTY:
            return Step(None, Trail(place, keys))
        row = self._row(site.frame, "missing")
        owner = site.operands.get("object", -1)
        name = register_name(site.frame, owner) if owner >= 0 and self._is_shown(site.frame) else brief(place.holder)
        row.text += f": {name} has no {printable(key_name(place.key))}"
        row.operands = self._operands(site)
        return Step(row, Trail(place))  # it may have been deleted

    # Origins

    def origin(self, kind: str, text: str) -> Step:
        return Step(self._row(self._past.agent.frame, kind, text))

    def absent(self, place: Place) -> Row:
        return self._row(
            self._past.agent.frame,
            "missing",
            f"{brief(place.holder)}: it has no {printable(key_name(place.key))}",
            "undefined",
        )

    def start_of_recording(self) -> Step:
        return Step(Row("start", self._past.start, "nothing has written it since the recording began"))

    def literal(self, site: Site) -> Step:
        return self._constant(site, site.constant(site.operands["const"]))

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
        return Step(
            row_at_pc(self._past.workspace, frame, 0, row) if self._is_shown(frame) else self._row(frame, "built-in")
        )

    def parameter_name(self, frame: Frame, number: int) -> str:
        code = frame.loaded.code
        name = code.debug.register_names(0).get(number) if number <= code.parameter_count else None
        if name is None or name[0] == "%":  # a captured parameter is moved to a cell
            cells = (each.operands for each in code.instructions() if each.opcode is Op.NEW_CELL)
            name = next((code.slots[slot] for slot, value in cells if value == number <= code.parameter_count), None)
        return "this" if number == 0 else printable(name) if name and name[0] != "%" else f"argument {number}"

    def computation(self, site: Site, result: Result | None = None) -> Step:
        """A new value. If a bad operand has spoilt it, the trail goes on with that operand."""
        suspect, is_shown = spoilt_operand(site, result), self._is_shown(site.frame)
        if suspect is not None and (not is_shown or site.opcode is Op.TO_STRING):
            return self.copy(site, suspect, ())
        if not is_shown or (site.opcode.calls and site.call()[0].loaded is None):
            kind = "built-in"
        else:
            kind = "new" if site.opcode.allocates or site.opcode.calls else "computation"
        row = self._row(site.frame, kind, value=result.text if result else "")
        row.operands = self._operands(site)
        return Step(row, suspect and _trail(site, suspect, ()))

    def deletion(self, site: Site) -> Step:
        return Step(self._row(site.frame, "deletion"))

    def _operands(self, site: Site) -> list[Operand]:
        frame = shown_frame(self._past.workspace, site.frame)
        if frame is None:
            return []
        site, time = Site(frame), self._past.now.clock
        registers = dict.fromkeys(each.operand for each in site.inputs() if each.operand >= 0)
        spread = site.operands.get("array") if site.opcode.calls else None
        return [
            Operand("the arguments" if at == spread else register_name(frame, at), shown(value), time, frame.depth, at)
            for at in registers
            if _is_data(value := frame.registers[at])
        ][:_MOST_OPERANDS]


def spoilt_operand(site: Site, result: Result | None) -> Route | None:
    """Arithmetic takes null for 0, so there a bad operand counts even if the result looks right."""
    inputs = [(each, site.read(each)) for each in site.inputs() if each.operand >= 0]
    if result is not None and result.is_spoilt:
        return next((route for route, value in inputs if is_nullish(value) or _is_spoilt(value)), None)
    return next(
        (route for route, value in inputs if site.opcode.arithmetic and (is_nullish(value) or is_nan(value))), None
    )


def _is_data(value: Value) -> bool:
    """Not a function, nor the `Math` of `Math.round(x)`."""
    return (
        is_value(value)
        and value is not OPTIMISED_OUT
        and not (isinstance(value, JSObject) and (value.call is not None or value.shape.realm is not None))
    )


def register_name(frame: Frame, register: int) -> str:
    """A variable's name; or for a temporary, the expression that is computed into it."""
    code = frame.loaded.code
    name = code.debug.register_names(frame.pc).get(register)
    if name is not None and name[0] != "%":
        return printable(name)
    writers = [each.pc for each in code.instructions() if each.pc < frame.pc and register in written(each)]
    return source_text(frame, writers[-1]) if writers else f"r{register}"
