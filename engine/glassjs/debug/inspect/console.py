"""What the user types at a stop: expressions, assignments, the beginnings of names, and a few commands."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from glassjs.debug.inspect import actions
from glassjs.debug.inspect.call_stack import Activation
from glassjs.debug.inspect.members import Member, ObjectFolder, named_keys
from glassjs.debug.inspect.previews import key_text, preview
from glassjs.debug.inspect.scopes import registers, slots, views
from glassjs.debug.inspect.variables import UNREACHABLE, scope_chain
from glassjs.debug.reports import Refusal, Shown
from glassjs.debug.sources.disassembly import around
from glassjs.runtime.conversions import to_key, to_object
from glassjs.runtime.errors import Throw
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value, is_nullish, is_string
from glassjs.text import to_units

if TYPE_CHECKING:
    from glassjs.debug.paused import Paused

_COMMAND = re.compile(r"\.([a-z]+)(?:\s+(\d{1,4}))?")
_HELP = """\
.dis [N]     the instructions around the current one, N on either side
.registers   the registers and slots of the frame
$r3          register 3, in any expression"""
_TYPED = re.compile(r"(?:(?P<owner>(?:[\w$#]|\??\.|\[[^\[\]]*\])+?)\??\.)?(?P<start>[\w$#]*)$")
_LONGEST_TYPED = 200
_MOST_COMPLETIONS = 1000
_ACCESS = re.compile(r"(?P<owner>.+)(?:\.(?P<name>[\w$#]+)|\[(?P<index>[^\[\]]+)\])", re.DOTALL)


class Console:
    def __init__(self, paused: Paused) -> None:
        self._paused = paused

    def _activation(self, frame_id: int | None) -> Activation | None:
        return None if frame_id is None else self._paused.activation(frame_id)

    def evaluate(self, text: str, frame_id: int | None, may_change: bool, is_hex: bool, is_whole: bool) -> Shown:
        """With no frame, in the global scope. `is_whole` leaves a long string unshortened."""
        activation = self._activation(frame_id)
        if may_change and (command := _COMMAND.fullmatch(text.strip())):
            return Shown("", self._command(command[1], int(command[2] or 8), activation or self._paused.top))
        if not text.strip():
            raise Refusal("There is nothing to evaluate")
        value = self._value(text, activation, may_change)
        shown = self._paused.tree.show(Member("", value, text.strip()), activation, is_hex)
        if is_whole and is_string(value):
            shown.text = preview(value, longest=1 << 30)
        return shown

    def _value(self, text: str, activation: Activation | None, may_change: bool = False) -> Value:
        run = self._paused.do if may_change else self._paused.look
        try:
            return run(actions.evaluate, activation and activation.frame, activation.pc if activation else 0, text)
        except Throw as throw:
            raise Refusal(preview(throw.value)) from None

    def _command(self, name: str, reach: int, activation: Activation | None) -> str:
        if name not in ("dis", "registers"):
            return _HELP
        if activation is None:
            raise Refusal("No JavaScript is running")
        if name == "dis":
            return around(self._paused.workspace.places, self._paused.spot(activation), reach)
        members = *registers(activation), *slots(activation.frame)
        return "\n".join(f"{member.name} = {preview(member.value)}" for member in members)

    def assign(self, target: str, text: str, frame_id: int | None, is_hex: bool) -> Shown:
        activation = self._activation(frame_id)
        if target.strip().startswith("$r") and (member := self._variable(target.strip(), activation)):
            return self._paused.tree.assign(member, activation, text, is_hex)
        value = self._value(f"({target}\n) = ({text}\n)", activation, may_change=True)
        return self._paused.tree.show(Member("", value, target), activation, is_hex)

    def offer_watch(self, expression: str, frame_id: int | None) -> tuple[str, str]:
        """As `Tree.offer_watch`, for a variable, or an expression that ends in a property."""
        activation, expression = self._activation(frame_id) or self._paused.top, expression.strip()
        member = self._variable(expression, activation)
        if member is None and (access := _ACCESS.fullmatch(expression)):
            member = self._property(access, activation)
        if member is None:
            raise Refusal(f"{expression} is no variable or property")
        return self._paused.tree.watch(member, activation)

    def _variable(self, name: str, activation: Activation | None) -> Member | None:
        folders = views(activation, self._paused.spot(activation), 0, []) if activation and "." not in name else ()
        members = (member for _, kind, folder in folders if kind != "frame" for member in folder.named())
        return next((member for member in members if name in (member.name, member.expression)), None)

    def _property(self, access: re.Match[str], activation: Activation | None) -> Member | None:
        owner = self._value(access["owner"], activation)
        key = to_units(access["name"]) if access["name"] else self._value(access["index"], activation)
        if not isinstance(owner, JSObject) or isinstance(key, JSObject):
            return None
        try:
            return ObjectFolder(owner, access["owner"]).find(key_text(to_key(key)))
        except Refusal:
            return Member(access[0], expression=access[0], holder=owner, key=to_key(key))  # it may yet be added

    def complete(self, typed: str, frame_id: int | None) -> tuple[list[tuple[str, str]], str]:
        """Names, each with "variable" or "property"; and their start, which has been typed already."""
        activation, match = self._activation(frame_id), _TYPED.search(typed[-_LONGEST_TYPED:])
        assert match is not None
        start, realm = match["start"], self._paused.execution.agent.realms[0]
        if match["owner"]:
            found = [(name, "property") for name in self._property_names(match["owner"], activation)]
        elif typed.removesuffix(start).endswith("."):
            found = []
        else:
            scopes = scope_chain(activation.frame, activation.pc) if activation else []
            bound = [each.name for scope in scopes for each in scope.bindings if each.kind != UNREACHABLE]
            names = [key_text(name) for name in (*bound, *realm.lexicals) if name[0] not in "%#"]
            found = [(name, "variable") for name in (*names, *_names_of(realm.global_object))]
        return [each for each in dict.fromkeys(found) if each[0].startswith(start)][:_MOST_COMPLETIONS], start

    def _property_names(self, expression: str, activation: Activation | None) -> list[str]:
        try:
            owner = self._value(expression, activation)
        except Refusal:
            return []
        return [] if is_nullish(owner) else _names_of(to_object(owner))


def _names_of(start: JSObject) -> list[str]:
    names: list[str] = ["length"] if start.class_name == "Array" else []
    holder: JSObject | None = start
    while holder is not None:
        names += (
            name for name in map(key_text, named_keys(holder)) if name.replace("$", "_").lstrip("#").isidentifier()
        )
        holder = holder.shape.proto
    return names
