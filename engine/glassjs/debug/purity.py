"""Stopping an evaluation just before it would change the program. It may write only to what it has made itself.

Each instruction is checked before it runs. Built-ins call one another, so they are checked as Python enters them.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import FrameType
from typing import Any

from glassjs.builtins.function import BoundFunction
from glassjs.builtins.proxy_object import Proxy
from glassjs.builtins.regexp_objects import REGEXP_STATE
from glassjs.debug.reports import Refusal
from glassjs.debug.snapshot import Snapshot
from glassjs.runtime.agent import Agent
from glassjs.runtime.declare import SELF_HOSTED_INTRINSICS
from glassjs.runtime.iteration import NativeIterator
from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import Accessor, Deferred
from glassjs.runtime.realm import DECLARED, Realm
from glassjs.runtime.typed_arrays import BufferView
from glassjs.runtime.values import Key
from glassjs.vm.closures import Closure
from glassjs.vm.environment import Cell
from glassjs.vm.frames import Frame


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Instructions
_WRITE_TO_FIRST_OPERAND = _words(
    "set_property set_element define_field define_private set_private set_binding declare_variable"
)
_ALWAYS_WRITE = _words(
    "declare_globals set_global init_global define_global hoist_global delete_global set_super "
    "start_async await import_call import_meta add_resource"
)
_MAKE = _words("new_object new_array make_closure new_regexp init_class new_variables load_rest")

# Built-ins. Those of these objects and of their prototypes only read, unless their name starts with one below.
_READERS = _words(
    "Object Function String Number Boolean Symbol BigInt Math JSON Date RegExp Map Set WeakMap WeakSet Reflect "
    "Proxy Iterator ArrayBuffer DataView GlobalFunctions URIFunctions GeneratorPrototype"
)
_READER_ENDINGS = _words("Array Error IteratorPrototype HelperPrototype")
_WRITE_TO_THIS = _words(
    "push pop shift unshift splice sort reverse fill copyWithin add delete clear compile resize return throw "
    "set transfer getOrInsert __define"
)
_WRITE_TO_ARGUMENT = _words("assign definePropert freeze seal preventExtensions deleteProperty captureStackTrace set")
_OWNERS_OF_ARGUMENT_WRITERS = _words("Object Reflect Error")

# Methods of the engine
_ADVANCE_ITERATOR = _words("step resume")
_BUILDERS = _words("find_own intrinsic builtin")


class WouldWrite(Refusal):
    def __init__(self) -> None:
        super().__init__("This would change the program; run it in the debug console if you mean to")


class Purity:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._own: dict[int, object] = {}  # what the evaluation has made
        self._making: tuple[Frame, int] | None = None  # where the last instruction has put a new thing
        self._unread: list[JSObject] = []  # errors whose stack nobody had read
        self._cursors: list[tuple[JSObject, Any]] = []  # regular expressions, with their `lastIndex`

    @contextmanager
    def watching(self, starts_in_python: bool) -> Iterator[None]:
        """What even reading leaves behind, such as the last match or the state of chance, is put back afterwards."""
        host, realm = self._agent.host, self._agent.realms[0]
        chance, state, usual = host.chance and host.chance.getstate(), set(realm.state.keys()), sys.getprofile()
        last_match = Snapshot([realm.state.get(REGEXP_STATE)], leaves=[dict])
        if starts_in_python:
            sys.setprofile(self._entered)
        try:
            yield
        finally:
            sys.setprofile(usual)
            if host.chance is not None and chance:
                host.chance.setstate(chance)
            for name in realm.state.keys() - state:
                del realm.state[name]
            last_match.restore()
            for error in self._unread:
                dict.pop(error.props, "stack", None)
            for regexp, last_index in reversed(self._cursors):
                dict.__setitem__(regexp.props, "lastIndex", last_index)

    def check_instruction(self) -> None:
        frame = self._agent.frame
        sys.setprofile(self._entered)  # not earlier than need be: it slows all Python code
        if self._making is not None:
            self._adopt(self._making[0].registers[self._making[1]])
            self._making = None
        if frame.pc == 0 and frame.new_target is not None:
            self._adopt(frame.arguments[0])
        instruction = frame.template.code.instruction_at(frame.pc)
        name, first = instruction.opcode.name, next(iter(instruction.operands), 0)
        if name in _ALWAYS_WRITE:
            raise WouldWrite
        if name == "set_cell":
            self._require_own(frame.registers[frame.template.slot_position(first)])
        elif name in _WRITE_TO_FIRST_OPERAND and first >= 0:
            self._require_own(frame.registers[first])
        elif name == "delete_element" and instruction.operands[1] >= 0:
            self._require_own(frame.registers[instruction.operands[1]])
        elif name in ("new_cell", "renew_cell"):
            self._making = frame, frame.template.slot_position(first)
        elif name in _MAKE:
            self._making = frame, first

    def _adopt(self, made: object) -> None:
        self._own[id(made)] = made

    def _require_own(self, target: object) -> None:
        """A new view may be on the program's buffer, and a new proxy on the program's object."""
        store = target.buffer if isinstance(target, BufferView) else target
        if isinstance(store, JSObject | Cell) and (id(store) not in self._own or type(store) is Proxy):
            raise WouldWrite

    def _entered(self, python_frame: FrameType, event: str, _: object) -> None:
        code = python_frame.f_code
        if event != "call" or not code.co_argcount:
            return
        if code.co_varnames[0] == "fn":
            self._check_built_in([python_frame.f_locals[name] for name in code.co_varnames[: code.co_argcount]])
        elif code.co_name == "__init__":
            if isinstance(made := python_frame.f_locals.get("self"), JSObject) and not _is_deferred(python_frame):
                self._adopt(made)
        elif code.co_name in ("find_own", "get", *_ADVANCE_ITERATOR):
            self._check_method(code.co_name, python_frame.f_locals.get("self"))

    def _check_method(self, name: str, target: object) -> None:
        if not isinstance(target, JSObject):
            return
        if name in _ADVANCE_ITERATOR:
            if isinstance(target, NativeIterator):
                self._require_own(target)
        elif "stack" not in target.props and isinstance(target.lineage.attributes.get("stack"), Deferred):
            self._unread.append(target)

    def _check_built_in(self, arguments: list[Any]) -> None:
        function, this, first, *_ = *arguments, None, None
        if isinstance(function, Closure | BoundFunction):
            return
        owner, key = _origin(function)
        family = owner.removesuffix(".prototype")
        if family not in _READERS and not family.endswith(_READER_ENDINGS):
            raise WouldWrite
        name = function.name if key is None else str(key)
        if owner in _OWNERS_OF_ARGUMENT_WRITERS and name.startswith(_WRITE_TO_ARGUMENT):
            self._require_own(first)
            if (owner, name) == ("Reflect", "set"):
                self._require_own(arguments[5])  # the receiver
        elif owner.endswith("rototype") and name.startswith(_WRITE_TO_THIS):
            self._require_own(this)
        for each in (this, first):
            if isinstance(each, JSObject) and each.class_name == "RegExp":
                self._cursors.append((each, each.props["lastIndex"]))


def _is_deferred(python_frame: FrameType | None) -> bool:
    """What is built on first touch, such as a prototype, is the program's, though that touch may be ours."""
    while python_frame is not None and python_frame.f_code.co_name not in ("run_frames", *_BUILDERS):
        python_frame = python_frame.f_back
    return python_frame is not None and python_frame.f_code.co_name in _BUILDERS


def _origin(function: Any) -> tuple[str, Key | None]:
    """The intrinsic that declares a built-in, and its key there; None for an accessor's functions and a constructor."""
    realm: Realm = function.realm
    for name, intrinsic in realm.intrinsics.items():
        if intrinsic is function:
            return name, None
    for member, made in realm.members.items():
        if made is function or (type(made) is Accessor and function in (made.getter, made.setter)):
            owner, key = _declarations(len(DECLARED)).get(member, ("", None))
            return owner, key if made is function else None
    return "", None


@cache
def _declarations(count: int) -> dict[Deferred, tuple[str, Key | None]]:
    """`count` grows as the modules of the library are imported."""
    helpers: dict[Deferred, tuple[str, Key | None]] = dict.fromkeys(SELF_HOSTED_INTRINSICS.values(), ("Function", None))
    return helpers | {member: (name, key) for name, each in DECLARED.items() for key, member in each.members.items()}
