"""How a call to the file system becomes an effect. Its failure is plain data too, which names the step that failed."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias, TypeVar

from glassjs.host.node.binding import Binding, from_plain, to_plain
from glassjs.host.node.files import Files
from glassjs.host.node.host import host_of
from glassjs.host.node.system_errors import code_of, system_error
from glassjs.runtime.effects import effect
from glassjs.runtime.errors import Throw
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.values import Value

F = TypeVar("F", bound=Callable[..., Any])
Path: TypeAlias = str | bytes
Outcome: TypeAlias = tuple[tuple[str, ...] | None, Any]  # the arguments of `system_error` or None, and the result

_WINDOWS_CODES = {5: "EPERM", 32: "EBUSY", 33: "EBUSY", 123: "ENOENT", 1314: "EPERM", 4390: "EINVAL"}  # unlike Python's

api = Binding("fs")
attempts: dict[str, Callable[..., Outcome]] = {}  # by name; each takes the `Files` first


class Failure(Exception):
    """Its arguments are those of `system_error`: a code, a system call, and up to two paths."""


def failure(error: OSError, syscall: str, *paths: Path) -> Failure:
    code = _WINDOWS_CODES.get(getattr(error, "winerror", 0)) or code_of(error)
    return Failure(code, syscall, *(name_as(path, False) for path in paths))


def step(syscall: str, path_count: int, function: Callable[..., Any], *arguments: Any) -> Any:
    """One system call, whose first `path_count` arguments are the paths that its error names."""
    try:
        return function(*arguments)
    except OSError as error:
        raise failure(error, syscall, *arguments[:path_count]) from None
    except (OverflowError, ValueError):  # such as a time or a name that the system cannot hold
        raise Failure("EINVAL", syscall) from None


def name_as(path: Path, wants_bytes: bool) -> Path:
    data = os.fsencode(path)
    return data if wants_bytes else data.decode(errors="replace")


def system_call(
    name: str, path_count: int = 0, *, is_harmless: bool = False, uses_files: bool = False
) -> Callable[[F], F]:
    """With `uses_files`, the function's first parameter is the host's `Files`, which is no argument of the effect."""

    def declare(function: F) -> F:
        def attempt(files: Files, *arguments: Any) -> Outcome:
            try:
                return None, step(name, path_count, partial(function, files) if uses_files else function, *arguments)
            except Failure as failed:
                return failed.args, None

        def call(fn: NativeFunction, this: Value, *values: Value) -> Value:
            host = host_of(fn.realm)
            failed, result = host.effect(logged.__get__(host.files), *map(to_plain, values))
            if failed is not None:
                raise Throw(system_error(*failed))
            return from_plain(fn.realm, result)

        attempts[name] = attempt
        logged = effect(f"fs.{name}", is_harmless=is_harmless)(attempt)
        api.method(name, 0)(call)
        return function

    return declare
