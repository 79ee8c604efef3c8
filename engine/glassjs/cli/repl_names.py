"""Name lookup and completion in the REPL, for names such as `cart.items`. No getter or proxy trap is ever run."""

from __future__ import annotations

import re
from collections.abc import Iterator

from glassjs.runtime.arrays import JSArray
from glassjs.runtime.conversions import to_object
from glassjs.runtime.objects import JSObject, peek
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, NULL, Value, is_string
from glassjs.syntax.tokens import KEYWORDS
from glassjs.text import from_units, to_units

_NAME = r"(?!\d)[\w$]+"
_PATH = re.compile(rf"{_NAME}(?:\.{_NAME})*")
_TYPED = re.compile(rf"(?:(?<![\w$.])|(?<=\.\.\.))((?:{_NAME}\??\.)*)((?:{_NAME})?)\Z")
_LONGEST_PATH = 200
_WORDS = KEYWORDS | {"async", "await", "let"}


def value_of(realm: Realm, path: str) -> Value:
    """Undefined unless data properties lead all the way."""
    if not _PATH.fullmatch(path):
        return None
    first, *others = to_units(path).split(".")
    value = realm.lexicals[first].value if first in realm.lexicals else peek(realm.global_object, first)
    for name in others:
        holder = _holder(realm, value)
        value = None if holder is None else peek(holder, name)
    return None if value is EMPTY else value


def completions(realm: Realm, before: str) -> tuple[str, list[str]]:
    """The beginning of a name that the text ends in, and the names that begin so."""
    typed = _TYPED.search(before, max(len(before) - _LONGEST_PATH, 0))
    if typed is None:
        return "", []
    path, start = typed[1].replace("?", "").removesuffix("."), typed[2]
    if path:
        names = {*_property_names(_holder(realm, value := value_of(realm, path)))}
        names |= {"length"} if is_string(value) or isinstance(value, JSArray) else set()
    else:
        names = {*_property_names(realm.global_object), *realm.lexicals, *_WORDS}
    fitting = [name for name in map(from_units, names) if name.startswith(start) and re.fullmatch(_NAME, name)]
    return start, sorted(fitting, key=lambda name: (name.startswith("_"), name))


def _holder(realm: Realm, value: Value) -> JSObject | None:
    return None if value is None or value is NULL or value is EMPTY else to_object(value, realm)


def _property_names(holder: JSObject | None) -> Iterator[str]:
    while holder is not None:
        yield from (key for key in (*holder.shape.attributes, *holder.props) if type(key) is str)
        holder = holder.shape.proto
