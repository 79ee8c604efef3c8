"""Slotted records that cost next to nothing to define.

`dataclasses` compiles methods for every class at import, which would double the time the command line takes to start.
"""

from __future__ import annotations

from functools import cache
from types import CodeType, FunctionType
from typing import Any, TypeVar, cast, dataclass_transform

from glassjs import trashcan

T = TypeVar("T")


@dataclass_transform(eq_default=False)
def record(cls: type[T]) -> type[T]:
    """Give a class slots and an `__init__` for its annotated fields, after those of its base.

    Records compare by identity. The class is built anew, so its methods cannot use a bare `super()`.
    """
    own = [name for name, kind in cls.__annotations__.items() if not str(kind).startswith("ClassVar")]
    fields = (*getattr(cls, "__match_args__", ()), *own)
    namespace = {name: value for name, value in vars(cls).items() if name not in ("__dict__", "__weakref__")}
    defaults = {**getattr(cls, "_defaults", {}), **{name: namespace.pop(name) for name in own if name in namespace}}

    def make_init(self: Any, *args: Any, **named: Any) -> None:
        code = _init_template(len(fields)).replace(co_names=fields, co_varnames=("self", *fields))
        init = made.__init__ = FunctionType(code, {})
        init.__defaults__ = tuple(defaults[name] for name in fields if name in defaults)
        init(self, *args, **named)

    namespace.update(__slots__=tuple(own), __match_args__=fields, _defaults=defaults, __init__=make_init)
    namespace.setdefault("__repr__", _describe)
    if trashcan.IS_NEEDED:
        namespace["__del__"] = trashcan.defer_parts
    made: Any = type(cls.__name__, cls.__bases__, namespace)
    return cast("type[T]", made)


@cache
def _init_template(count: int) -> CodeType:
    """To rename the fields of one `__init__` is many times quicker than to compile another."""
    names = [f"field{index}" for index in range(count)]
    body = "".join(f"\n self.{name} = {name}" for name in names) or " pass"
    scope: dict[str, FunctionType] = {}
    exec(f"def __init__({', '.join(('self', *names))}):{body}", {}, scope)
    return scope["__init__"].__code__


def _describe(self: Any) -> str:
    fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self.__match_args__)
    return f"{type(self).__name__}({fields})"
