"""What Intl's services, such as NumberFormat, have in common. list_format.py is a short example.

An instance never changes. It holds its resolved options and a *formatter*, which does the work. A formatter is an
object without slots, so the walk over the heap stops there, and instances with the same options may share one. The
memory limit does not see it either, so it keeps the name of its locale and never a `Table`, which holds all the data.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeAlias, TypeVar, cast

from glassjs.builtins.intl.negotiation import best_available, requested_locales
from glassjs.builtins.intl.options import Options
from glassjs.builtins.receivers import incompatible_receiver
from glassjs.interruption import polled
from glassjs.runtime.agent import reserve
from glassjs.runtime.declare import Constructor, Intrinsic
from glassjs.runtime.functions import Behaviour, NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import define_or_throw, ordinary_has_instance, prototype_from_constructor
from glassjs.runtime.properties import NO_ATTRIBUTES, Descriptor
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Symbol, Value

T = TypeVar("T")
Resolved: TypeAlias = dict[str, Any]  # what `resolvedOptions` gives, in order; None is left out, a tuple is an array
Part: TypeAlias = tuple[str, str]  # a type and a text, as `formatToParts` gives them

_BYTES_OF_A_PART = 300

# Holds each realm's symbol under which a constructor that is called as a function keeps the instance.
_legacy = Intrinsic("NumberFormat.legacy", None)
_legacy.lazy("symbol", lambda realm: Symbol("IntlLegacyConstructedSymbol"))


class ServiceObject(JSObject):
    __slots__ = ("service", "resolved", "formatter", "bound")

    def __init__(self, proto: JSObject, service: str, resolved: Resolved, formatter: object) -> None:
        JSObject.__init__(self, proto)
        self.service = service
        self.resolved = resolved
        self.formatter = formatter
        self.bound: BoundMethod | None = None


class BoundMethod(NativeFunction):
    """The function that a getter such as `format` gives."""

    __slots__ = ("formatter",)

    def __init__(self, realm: Realm, call: Behaviour, length: int, formatter: Any) -> None:
        NativeFunction.__init__(self, realm, call, "", length)
        self.formatter = formatter


class Service(Generic[T]):
    """A constructor with `supportedLocalesOf`, and its prototype with `resolvedOptions`. T is the formatter."""

    def __init__(
        self,
        name: str,
        create: Callable[[Realm, Value, Value], tuple[Resolved, T]],
        *,
        length: int = 0,
        is_callable: bool = False,
        has_legacy_call: bool = False,
    ) -> None:
        """`create` takes the locales and the options. A legacy call makes `this` stand for the new instance."""
        self.name = name
        self.constructor = Constructor(name, length)
        self.prototype = self.constructor.prototype
        self._create = create
        self._has_legacy_call = has_legacy_call
        self._bound: tuple[Behaviour, int] | None = None
        self.constructor.construct(self._construct)
        if is_callable or has_legacy_call:
            self.constructor.call(self._call)
        self.constructor.method("supportedLocalesOf", 1)(self._supported_locales_of)
        self.prototype.method("resolvedOptions", 0)(self._resolved_options)
        self.prototype.tag(f"Intl.{name}")

    def formatter(self, fn: NativeFunction, this: Value) -> T:
        """That of a method's receiver."""
        return cast("T", self._checked(fn, this).formatter)

    def bound_method(self, name: str, length: int) -> Callable[[Behaviour], Behaviour]:
        """Declare the getter of a function that is bound to its instance. The function is given a `BoundMethod`."""

        def declare(behaviour: Behaviour) -> Behaviour:
            self._bound = behaviour, length
            self.prototype.getter(name)(lambda fn, this, *_: self._unwrapped(fn, this).bound)
            return behaviour

        return declare

    def _construct(
        self, fn: NativeFunction, new_target: JSObject, locales: Value = None, options: Value = None, *_: Value
    ) -> ServiceObject:
        proto = prototype_from_constructor(new_target, f"{self.name}.prototype")
        made = ServiceObject(proto, self.name, *self._create(fn.realm, locales, options))
        if self._bound is not None:
            made.bound = BoundMethod(fn.realm, *self._bound, made.formatter)
        return made

    def _call(self, fn: NativeFunction, this: Value, locales: Value = None, options: Value = None, *_: Value) -> Value:
        made = self._construct(fn, fn, locales, options)
        if not (self._has_legacy_call and ordinary_has_instance(fn, this)):
            return made
        define_or_throw(this, _legacy.of(fn.realm).get("symbol"), Descriptor.data(made, NO_ATTRIBUTES))
        return this

    def _is_instance(self, value: Value) -> bool:
        return type(value) is ServiceObject and value.service == self.name

    def _checked(self, fn: NativeFunction, this: Value) -> ServiceObject:
        if not self._is_instance(this):
            raise incompatible_receiver(f"Intl.{self.name}.prototype.{fn.name.removeprefix('get ')}", this)
        return cast("ServiceObject", this)

    def _unwrapped(self, fn: NativeFunction, this: Value) -> ServiceObject:
        may_stand_in = self._has_legacy_call and not self._is_instance(this)
        if may_stand_in and ordinary_has_instance(self.constructor.of(fn.realm), this):
            this = this.get(_legacy.of(fn.realm).get("symbol"))
        return self._checked(fn, this)

    def _resolved_options(self, fn: NativeFunction, this: Value, *_: Value) -> Value:
        resolved = self._unwrapped(fn, this).resolved
        return fn.realm.new_object(
            {
                name: fn.realm.new_array(list(value)) if type(value) is tuple else value
                for name, value in resolved.items()
                if value is not None
            }
        )

    def _supported_locales_of(
        self, fn: NativeFunction, this: Value, locales: Value = None, options: Value = None, *_: Value
    ) -> Value:
        requested = requested_locales(locales)
        Options(options, f"Intl.{self.name}.supportedLocalesOf", coerce=True).locale_matcher()
        return fn.realm.new_array([str(tag) for tag in requested if best_available(tag)])


def joined(parts: Iterable[tuple[str, ...]]) -> str:
    return "".join([part[1] for part in parts])


def parts_array(realm: Realm, parts: Sequence[tuple[str, ...]], third: str = "") -> Value:
    """A part may have a third member, which becomes the property of that name."""
    reserve(_BYTES_OF_A_PART * len(parts))
    keys = "type", "value", third
    return realm.new_array([realm.new_object(dict(zip(keys, part, strict=False))) for part in polled(parts)])


def substitute(pattern: str, *arguments: list[Any]) -> list[Any]:
    """The parts of a pattern such as "{0} and {1}", with a list of parts for each placeholder."""
    first, *pieces = pattern.split("{")
    parts: list[Any] = [("literal", first)] if first else []
    for piece in pieces:
        parts += arguments[int(piece[0])]
        if piece[2:]:
            parts.append(("literal", piece[2:]))
    return parts
