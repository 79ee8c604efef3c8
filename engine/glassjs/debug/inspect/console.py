"""The debug console: evaluation, assignment, completion and a few dot commands."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import TYPE_CHECKING

from glassjs.builtins.collections.map import MapObject
from glassjs.builtins.collections.ordered_table import Table
from glassjs.builtins.collections.weak_collections import WeakMapObject
from glassjs.builtins.collections.weak_table import WeakTable
from glassjs.debug.inspect import actions
from glassjs.debug.inspect.call_stack import StackFrame, idle_frame
from glassjs.debug.inspect.members import ENTRY, KEY, Member, ObjectContainer, named_keys
from glassjs.debug.inspect.previews import key_text, preview
from glassjs.debug.inspect.scopes import registers, slots, views
from glassjs.debug.inspect.variables import UNREACHABLE, scope_chain
from glassjs.debug.inspect.whole_text import whole_text
from glassjs.debug.reports import DebuggerError, Variable
from glassjs.debug.sources.disassembly import around
from glassjs.runtime.conversions import to_key, to_object
from glassjs.runtime.errors import Throw
from glassjs.runtime.objects import JSObject
from glassjs.runtime.promises import PENDING, REJECTED, Promise
from glassjs.runtime.values import Symbol, Value, is_nullish
from glassjs.text import to_units

if TYPE_CHECKING:
    from glassjs.debug.paused import Paused

_COMMAND = re.compile(r"\.([a-z]+)(?:\s+(\d{1,4}))?")
_SAVE = re.compile(r"\.save(?:\s+(?P<path>.+))?")
_HELP = """\
.why EXPRESSION            where a value came from
.writes EXPRESSION         all writes to a variable or property
.hits [[FILE:]LINE]        all passes of a line, with its variables
.log [FILE:]LINE MESSAGE   a log point after the fact; {expressions} go in braces
.counts [FILE]             how often each line has run
.calls [N]                 the outermost calls, or those that row N made
.output [TEXT]             the lines of output that contain a text
.events [TEXT]             output, exceptions and stops at breakpoints
.more                      the next rows of the last answer
.goto N                    go to the moment of row N
.dis [N]                   the instructions around the current one, N on either side
.registers                 the registers and slots of the frame
.save FILE                 write the run so far as a recording
$r3                        register 3, in any expression"""
_TYPED = re.compile(r"(?:(?P<owner>(?:[\w$#]|\??\.|\[[^\[\]]*\])+?)\??\.)?(?P<start>[\w$#]*)$")
_LONGEST_TYPED = 200
_MOST_COMPLETIONS = 1000
_ACCESS = re.compile(r"(?P<owner>.+)(?:\.(?P<name>[\w$#]+)|\[(?P<index>[^\[\]]+)\])", re.DOTALL)
_LOOKUP = re.compile(r"(?P<owner>.+)\.(?P<method>get|has)\((?P<key>.+)\)", re.DOTALL)


def path_to_save(text: str) -> str | None:
    """If the input is the command `.save`, which needs no stop."""
    command = _SAVE.fullmatch(text.strip())
    if command and not command["path"]:
        raise DebuggerError("Name a file, as in .save crash.gjr")
    return command["path"].strip("\"'") if command else None


class Console:
    def __init__(self, paused: Paused) -> None:
        self._paused = paused

    def _stack_frame(self, frame_id: int | None) -> StackFrame | None:
        return None if frame_id is None else self._paused.stack_frame(frame_id)

    def evaluate(self, text: str, frame_id: int | None, may_change: bool, is_hex: bool, is_whole: bool) -> Variable:
        """With no frame, in the global scope. `is_whole` leaves nothing out of the text."""
        stack_frame = self._stack_frame(frame_id)
        if may_change and (path := path_to_save(text)) is not None:
            return Variable("", self._paused.workspace.save_run(path))
        if may_change and (command := _COMMAND.fullmatch(text.strip())):
            return Variable("", self._command(command[1], int(command[2] or 8), stack_frame or self._paused.top))
        if not text.strip():
            raise DebuggerError("There is nothing to evaluate")
        value = self.value(text, stack_frame, may_change)
        shown = self._paused.tree.show(Member("", value, text.strip()), stack_frame, is_hex)
        if is_whole:
            shown.text = whole_text(value)
        return shown

    def enter_while_running(self, text: str, is_hex: bool) -> Variable | Promise:
        """Console input with no stop, which sees the variables of the main file. A promise is that of its `await`."""
        value = self.value(text, idle_frame(self._paused.execution.agent), may_change=True)
        return value if isinstance(value, Promise) and actions.UNSETTLED in value.props else self._show(value, is_hex)

    def outcome(self, promise: Promise, is_hex: bool) -> Variable:
        if promise.state is REJECTED:
            raise DebuggerError(preview(promise.value))
        return self._show(promise if promise.state is PENDING else promise.value, is_hex)

    def _show(self, value: Value, is_hex: bool) -> Variable:
        return self._paused.tree.show(Member("", value), None, is_hex)

    def value(self, text: str, stack_frame: StackFrame | None, may_change: bool = False) -> Value:
        run = self._paused.change if may_change else self._paused.run_read_only
        frame, pc = (stack_frame.frame, stack_frame.pc) if stack_frame else (None, 0)
        try:
            return run(actions.evaluate, frame, pc, text, may_change)
        except Throw as throw:
            raise DebuggerError(preview(throw.value)) from None

    def _command(self, name: str, reach: int, stack_frame: StackFrame | None) -> str:
        if name not in ("dis", "registers"):
            return _HELP
        if stack_frame is None:
            raise DebuggerError("No JavaScript is running")
        if name == "dis":
            return around(self._paused.workspace.locations, self._paused.code_location(stack_frame), reach)
        members = *registers(stack_frame), *slots(stack_frame.frame)
        return "\n".join(f"{member.name} = {preview(member.value)}" for member in members)

    def assign(self, target: str, text: str, frame_id: int | None, is_hex: bool) -> Variable:
        stack_frame = self._stack_frame(frame_id)
        if target.strip().startswith("$r") and (member := self._variable(target.strip(), stack_frame)):
            return self._paused.tree.assign(member, stack_frame, text, is_hex)
        value = self.value(f"({target}\n) = ({text}\n)", stack_frame, may_change=True)
        return self._paused.tree.show(Member("", value, target), stack_frame, is_hex)

    def offer_watchpoint(self, expression: str, frame_id: int | None) -> tuple[str, str]:
        """As `VariableTree.offer_watchpoint`, for what `member` finds."""
        stack_frame, expression = self._stack_frame(frame_id) or self._paused.top, expression.strip()
        member = self.member(expression, stack_frame)
        if member is None:
            raise DebuggerError(f"{expression} is no variable, property or entry")
        return self._paused.tree.watchpoint(member, stack_frame)

    def member(self, expression: str, stack_frame: StackFrame | None) -> Member | None:
        """The variable, the property or the entry that an expression names."""
        if lookup := _LOOKUP.fullmatch(expression):
            return self._entry(lookup, stack_frame)
        member, access = self._variable(expression, stack_frame), _ACCESS.fullmatch(expression)
        return self._property(access, stack_frame) if member is None and access else member

    def _variable(self, name: str, stack_frame: StackFrame | None) -> Member | None:
        containers = (
            views(stack_frame, self._paused.code_location(stack_frame), 0, [])
            if stack_frame and "." not in name
            else ()
        )
        members = (member for _, kind, container in containers if kind != "frame" for member in container.named())
        return next((member for member in members if name in (member.name, member.expression)), None)

    def _entry(self, lookup: re.Match[str], stack_frame: StackFrame | None) -> Member | None:
        table, is_value = self.value(lookup["owner"], stack_frame), lookup["method"] == "get"
        if not isinstance(table, MapObject | WeakMapObject if is_value else Table | WeakTable):
            return None
        key = self.value(lookup["key"], stack_frame)
        return Member(lookup[0], expression=lookup[0], holder=table, key=key, storage=ENTRY if is_value else KEY)

    def _property(self, access: re.Match[str], stack_frame: StackFrame | None) -> Member | None:
        owner = self.value(access["owner"], stack_frame)
        key = to_units(access["name"]) if access["name"] else self.value(access["index"], stack_frame)
        if not isinstance(owner, JSObject) or isinstance(key, JSObject):
            return None
        container, key = ObjectContainer(owner, access["owner"]), to_key(key)
        with suppress(DebuggerError):
            if type(key) is Symbol and key in named_keys(owner):
                return container.property(key)
            if type(key) is str or (type(key) is int and not isinstance(owner, Table)):
                return container.find(key_text(key))
        return Member(access[0], expression=access[0], holder=owner, key=key)  # it may yet be added

    def complete(self, typed: str, frame_id: int | None) -> tuple[list[tuple[str, str]], str]:
        """The completions, each marked "variable" or "property"; and the prefix that has been typed."""
        stack_frame, match = self._stack_frame(frame_id), _TYPED.search(typed[-_LONGEST_TYPED:])
        assert match is not None
        start, realm = match["start"], self._paused.execution.agent.realms[0]
        if match["owner"]:
            found = [(name, "property") for name in self._property_names(match["owner"], stack_frame)]
        elif typed.removesuffix(start).endswith("."):
            found = []
        else:
            scopes = scope_chain(stack_frame.frame, stack_frame.pc) if stack_frame else []
            bound = [each.name for scope in scopes for each in scope.bindings if each.kind != UNREACHABLE]
            kept = realm.state.get(actions.CONSOLE_VARIABLES) or {}
            names = [key_text(name) for name in (*bound, *kept, *realm.lexicals) if name[0] not in "%#"]
            found = [(name, "variable") for name in (*names, *_names_of(realm.global_object))]
        return [each for each in dict.fromkeys(found) if each[0].startswith(start)][:_MOST_COMPLETIONS], start

    def _property_names(self, expression: str, stack_frame: StackFrame | None) -> list[str]:
        try:
            owner = self.value(expression, stack_frame)
        except DebuggerError:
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
