"""The helpers that decorators and lowered `import` and `export` call. Each is a self-hosted function in this folder.

Stored programs call them by name, so the arguments and the meaning of a released helper never change.
"""

from __future__ import annotations

import re

from glassjs.bytecode.opcodes import DESUGARING_HELPERS
from glassjs.runtime import symbols
from glassjs.runtime.conversions import to_string
from glassjs.runtime.declare import SELF_HOSTED_INTRINSICS, Maker, Member, self_hosted_intrinsic
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.properties import WRITABLE_CONFIGURABLE
from glassjs.runtime.values import Value
from glassjs.vm.self_hosting import self_hosted


def _declare(name: str, make: Maker) -> None:
    SELF_HOSTED_INTRINSICS[name] = Member(make, WRITABLE_CONFIGURABLE)


for _name in DESUGARING_HELPERS:
    _declare(_name, self_hosted(__name__, re.sub("(?=[A-Z])", "_", _name).lower() + ".js", length=0))

_declare("objectDefineProperty", lambda realm: realm.builtin("Object", "defineProperty"))
_declare("objectGetOwnPropertyDescriptor", lambda realm: realm.builtin("Object", "getOwnPropertyDescriptor"))
_declare("objectGetOwnPropertyNames", lambda realm: realm.builtin("Object", "getOwnPropertyNames"))
_declare("objectGetPrototypeOf", lambda realm: realm.builtin("Object", "getPrototypeOf"))
_declare("objectHasOwn", lambda realm: realm.builtin("Object", "hasOwn"))
self_hosted_intrinsic("metadataKey")(lambda fn, this: symbols.METADATA)


@self_hosted_intrinsic("decoratorError")
def _decorator_error(fn: NativeFunction, this: Value, message: Value) -> None:
    raise type_error(to_string(message))
