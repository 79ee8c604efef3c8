"""Stand-ins for the parts of Node's API that are missing: they can be imported, and throw when they are called."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TypeAlias

from glassjs.host.errors import not_supported
from glassjs.runtime.errors import Throw
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import WRITABLE
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value
from glassjs.vm.self_hosting import read_beside

Refusal: TypeAlias = Callable[[str], Throw]  # from what was called to the error

# Packages choose an encoding by whether these exist. So the exports lack them, and only `import` finds a stand-in.
PROBED = {"zlib": ("createBrotliCompress", "createBrotliDecompress")}


class Unsupported(NativeFunction):
    """It is a constructor too, so that a package can extend it."""

    __slots__ = ("path", "refusal")

    def __init__(self, realm: Realm, module: str, member: str, refusal: Refusal = not_supported) -> None:
        super().__init__(realm, _refuse, member.rpartition(".")[2], 0, _refuse)
        self.path = f"{member} of the module 'node:{module}'"
        self.refusal = refusal
        self.define("prototype", realm.new_object(), WRITABLE)


def _refuse(fn: Unsupported, *_: Value) -> Value:
    raise fn.refusal(fn.path)


@cache
def node_members() -> dict[str, list[str]]:
    """By module: `name` is a function, `name.` an object, and `name.inner` a function in that object."""
    rows = (line.split() for line in read_beside(__name__, "tables/members.txt").splitlines())
    return {module: members for module, *members in rows}


def fill_in_unsupported(realm: Realm, module: str, exports: JSObject, refusal: Refusal = not_supported) -> None:
    made: dict[str, JSObject] = {}
    for member in node_members().get(module, ()):
        name, is_object, inner = member.partition(".")
        if inner and name in made:
            made[name].define(inner, Unsupported(realm, module, member, refusal))
        elif not inner and not exports.has(name) and name not in PROBED.get(module, ()):
            made[name] = realm.new_object() if is_object else Unsupported(realm, module, member, refusal)
            exports.define(name, made[name])
