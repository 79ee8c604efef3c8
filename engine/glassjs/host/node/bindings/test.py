"""What `node:test` needs of the host. Its reports go round `process.stdout` and `fs`, which a test may have mocked."""

from __future__ import annotations

from glassjs.host.inspect.inspector import inspect
from glassjs.host.node.assertions.error import spread
from glassjs.host.node.binding import Binding, from_plain
from glassjs.host.node.host import host_of
from glassjs.runtime.conversions import to_string
from glassjs.runtime.errors import ErrorObject
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.stack import CallSite, call_sites
from glassjs.runtime.values import Value

api = Binding("test")


@api.method("print", 1)
def print_report(fn: NativeFunction, this: Value, text: Value) -> None:
    host_of(fn.realm).write("stdout", to_string(text))


@api.method("isColoured", 0)
def is_coloured(fn: NativeFunction, this: Value) -> bool:
    return "stdout" in host_of(fn.realm).coloured


@api.effect("appendLine")
def append_line(path: str, line: str) -> None:
    with open(path, "ab") as file:
        file.write(f"{line}\n".encode())


def _place(site: CallSite) -> dict[str, str | int]:
    file, line, column = site.function.loaded.artifact.source.place(site.offset)
    return {"file": file, "line": line, "column": column}


@api.method("callerPlace", 0)
def caller_place(fn: NativeFunction, this: Value) -> Value:
    """Where the program's innermost function is."""
    site = next((each for each in call_sites(fn.realm.agent) if not each.is_builtin), None)
    return site and from_plain(fn.realm, _place(site))


@api.method("placesOf", 1)
def places_of(fn: NativeFunction, this: Value, error: Value) -> Value:
    """The program's calls that were under way when an error was made, innermost first."""
    trace = error.trace if isinstance(error, ErrorObject) else ()
    return from_plain(fn.realm, [_place(site) for site in trace if not site.is_builtin])


api.method("globalObject", 0)(lambda fn, this: fn.realm.global_object)
api.method("spread", 1)(lambda fn, this, value: spread(value))
api.method("show", 1)(lambda fn, this, value: inspect(value, custom_inspect=False))


@api.method("announceFailure", 1)
def announce_failure(fn: NativeFunction, this: Value, error: Value) -> None:
    """A debugger goes back to where the error was thrown."""
    for supervisor in fn.realm.agent.supervisors:
        supervisor.test_failed(error)
