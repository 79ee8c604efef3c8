"""Values as text for people: Node's `util.inspect`. `outlines.py` has what is special to each kind of object."""

from __future__ import annotations

from functools import cmp_to_key
from typing import Any

from glassjs.host.inspect.layout import Outline, lay_out
from glassjs.host.inspect.outlines import Label, outline_of
from glassjs.host.inspect.text import Options, escaped, quoted, show_primitive, width
from glassjs.runtime import symbols
from glassjs.runtime.agent import poll, reserve, reserve_stack, running_agent
from glassjs.runtime.conversions import to_number, to_string
from glassjs.runtime.errors import ErrorObject, Throw, catches_throws
from glassjs.runtime.functions import nested
from glassjs.runtime.objects import JSObject, is_callable, peek
from glassjs.runtime.properties import Descriptor
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.values import EMPTY, NULL, Key, Symbol, Value, flat, is_string

CUSTOM = "nodejs.util.inspect.custom"
IS_CONFIGURABLE: StateKey[bool] = StateKey("inspect", is_incidental=True)  # its settings have been handed out
_OUTPUT_BUDGET = 2**27  # characters, after which nothing more is opened: shared objects can multiply without end


def inspect(value: Value, **options: Any) -> str:
    """The text, in UTF-16 code units. The options are the fields of `Options`."""
    if not options.get("passive") and (realm := running_agent().realms[0]).state.get(IS_CONFIGURABLE):
        from glassjs.host.inspect.api import with_settings

        options = with_settings(realm, options)
    inspector = Inspector(Options(**options))
    text: str = inspector.show(value) if inspector.options.passive else nested(inspector.show, value)
    return text


class Inspector:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.indentation = 0
        self.path: dict[JSObject, None] = {}  # the objects that are open, outermost first
        self.cycles: dict[JSObject, int] = {}
        self.last_opened = 0  # the level of the object that was opened last
        self.written = 0

    def show(self, value: Value) -> str:
        if not isinstance(value, JSObject):
            return show_primitive(value, self.options, self.indentation)
        target: Any = value
        while target.class_name == "Proxy":
            if target.target is None:
                return self.special("<Revoked Proxy>")
            if self.options.show_proxy:
                return self._show_proxy(target.target, target.handler, target)
            target = target.target
        if not self.options.passive:
            poll()
            custom = self._show_custom(target, value) if self.options.custom_inspect else None
            if custom is not None:
                return custom
        if target in self.path:
            return self.special(f"[Circular *{self.cycles.setdefault(target, len(self.cycles) + 1)}]")
        return self._show_object(target)

    def show_inner(self, value: Value, indent: int = 2) -> str:
        self.indentation += indent
        try:
            return self.show(value)
        finally:
            self.indentation -= indent

    def special(self, text: str) -> str:
        return self.options.paint(text, "special")

    def read(self, target: JSObject, key: Key) -> Value:
        if not self.options.passive:
            return flat(target.get(key))
        if key == "stack" and isinstance(target, ErrorObject) and target.has_unread_stack:
            return target.plain_stack()
        return flat(peek(target, key))

    def _is_too_deep(self) -> bool:
        return len(self.path) > self.options.depth or self.written > _OUTPUT_BUDGET

    def _show_object(self, target: JSObject) -> str:
        label = Label(self._constructor_name(target), self._tag(target))
        outline = outline_of(self, target, label)
        if not outline.keys and outline.entries is None:
            return self.options.paint(outline.base, outline.style) or outline.opening + outline.closing
        if not self._is_too_deep():
            return self._open(target, outline)
        if outline.style == "regexp":
            return self.options.paint(outline.base, outline.style)
        name = label.prefix("Array" if target.class_name == "Array" else "Object").rstrip()
        return self.special(name if label.constructor is None else f"[{name}]")

    def _open(self, target: JSObject, outline: Outline) -> str:
        self.path[target] = None
        reserve_stack()
        level = self.last_opened = len(self.path)
        try:
            entries = outline.entries() if outline.entries else []
            properties = [self._show_property(target, key, outline.elements is not None) for key in outline.keys]
        finally:
            del self.path[target]
        parts = entries + properties
        if self.options.sorted:
            parts = self._sort(parts) if outline.elements is None else entries + self._sort(properties)
        if target in self.cycles:
            reference = self.special(f"<ref *{self.cycles[target]}>")
            if self.options.compact is True:
                outline.opening = f"{reference} {outline.opening}"
            else:
                outline.base = f"{reference} {outline.base}" if outline.base else reference
        text = lay_out(outline, parts, self.options, self.indentation, self.last_opened - level < self.options.compact)
        self.written += sum(len(part) for part in parts if "\n" not in part)
        if not self.options.passive:
            reserve(len(text))
        return text

    def _sort(self, parts: list[str]) -> list[str]:
        compare = self.options.sorted
        if compare is True:
            return sorted(parts)
        return sorted(parts, key=cmp_to_key(lambda *pair: -(to_number(compare.call(compare, None, *pair)) < 0)))

    def _show_proxy(self, target: JSObject, handler: JSObject, proxy: JSObject) -> str:
        if self._is_too_deep() or proxy in self.path:
            return self.special("Proxy [Array]")
        return self._open(
            proxy, Outline([], "Proxy [", lambda: [self.show_inner(target), self.show_inner(handler)], "]")
        )

    def _show_custom(self, target: JSObject, receiver: JSObject) -> str | None:
        key = running_agent().symbols.get(CUSTOM)
        method: Value = None if key is None else target.get(key)
        if not is_callable(method):
            return None
        constructor = target.get("constructor")
        if isinstance(constructor, JSObject) and constructor.get("prototype") is target:
            return None
        from glassjs.host.inspect.api import call_custom

        result = call_custom(method, receiver, self.options, self.options.depth - len(self.path))
        if result is receiver:
            return None
        if isinstance(result, JSObject):
            return self.show(result)
        return to_string(result).replace("\n", "\n" + " " * self.indentation)

    def _constructor_name(self, target: JSObject) -> str | None:
        """That of the nearest class that the object is an instance of. None if it has no prototype."""
        chain = [target]
        while (proto := chain[-1].shape.proto) is not None:
            chain.append(proto)
        for holder in chain:
            constructor: Value = peek(holder, "constructor") if JSObject.has_own(holder, "constructor") else None
            if is_callable(constructor) and peek(constructor, "prototype") in chain[1:]:
                name = self.read(constructor, "name")
                if is_string(name) and name:
                    return str(name)
        if len(chain) == 1:
            return None
        if self._is_too_deep():
            return "Object <Complex prototype>"
        inherited = self._constructor_name(chain[1]) or inspect(chain[1], depth=-1, passive=True)
        return f"Object <{inherited}>"

    def _tag(self, target: JSObject) -> str:
        """`Symbol.toStringTag`, unless it is among the properties anyway."""
        tag = self.read(target, symbols.TO_STRING_TAG)
        is_listed = target.has_own if self.options.show_hidden else target.is_enumerable
        return tag if type(tag) is str and not is_listed(symbols.TO_STRING_TAG) else ""

    def _show_property(self, target: JSObject, key: Key, in_list: bool) -> str:
        own = self._descriptor(target, key)
        fills = self.options.compact is True and not in_list
        text = self.show_slot(target, own, 3 if fills else 2)
        gap = "\n" + " " * (self.indentation + 3) if fills and width(text) > self.options.break_length else " "
        return f"{self._show_key(key, bool(own.enumerable))}:{gap}{text}"

    def _descriptor(self, target: Any, key: Key) -> Descriptor:
        if target.class_name == "Module" and type(key) is not Symbol:
            return Descriptor.data(target.bindings()[key].value)  # which may be in its dead zone
        if key == "stack" and isinstance(target, ErrorObject) and target.has_unread_stack:
            return Descriptor(self.read(target, key))
        if key in ("arguments", "caller") and target.loaded and key in target.loaded.shape.attributes:
            return Descriptor(NULL)  # V8 shows these two getters as values
        own: Descriptor = target.get_own(key) or Descriptor.data(self.read(target, key))
        return own

    @catches_throws
    def show_slot(self, target: JSObject, own: Descriptor, indent: int = 2) -> str:
        """The value of a property, or what kind of accessor it is."""
        if not own.is_accessor:
            return self.special("<uninitialized>") if own.value is EMPTY else self.show_inner(own.value, indent)
        kind = "/".join(name for name, half in (("Getter", own.getter), ("Setter", own.setter)) if half is not None)
        is_wanted = self.options.getters in (True, "get" if own.setter is None else "set")
        if own.getter is None or not is_wanted or self.options.passive:
            return self.special(f"[{kind}]") if kind else self.show(None)
        try:
            value = own.getter.call(own.getter, target)
        except Throw as throw:
            message = self.read(throw.value, "message") if isinstance(throw.value, JSObject) else None
            return f"[{kind}: <Inspection threw ({to_string(message)})>]"
        if isinstance(value, JSObject):
            return f"{self.special(f'[{kind}]')} {self.show_inner(value)}"
        return f"{self.special(f'[{kind}:')} {self.show_inner(value)}{self.special(']')}"

    def _show_key(self, key: Key, is_enumerable: bool) -> str:
        name = str(key)
        if type(key) is Symbol:
            return f"[{self.options.paint(escaped(name), 'symbol')}]"
        if name == "__proto__":
            return "['__proto__']"
        if not is_enumerable:
            return f"[{escaped(name)}]"
        is_bare = name.isascii() and name.isidentifier()
        return self.options.paint(name, "name") if is_bare else self.options.paint(quoted(name), "string")
