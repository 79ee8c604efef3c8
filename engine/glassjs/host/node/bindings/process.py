"""What `process` needs as it loads, and what the run shares with it. The rest is in `system` and `signals`."""

from __future__ import annotations

import os
import sys

from glassjs import __version__
from glassjs.host.event_loop import clock
from glassjs.host.node.binding import Binding
from glassjs.host.node.environment import Environment
from glassjs.host.node.executable import executable_path
from glassjs.host.node.host import finding, host_of
from glassjs.host.node.library import require_builtin
from glassjs.host.node.loading.builtin_modules import is_builtin
from glassjs.host.node.loading.commonjs import registry_of
from glassjs.host.node.process_state import HOOKS, process_of
from glassjs.host.web.performance import elapsed
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.trampoline import Outcome
from glassjs.runtime.values import BigInt, Value, flat
from glassjs.text import to_units

NODE_VERSION = "20.19.0"  # the oldest whose rules for modules are ours; packages choose their code by it
_ARCHITECTURES = {
    **dict.fromkeys(("x86_64", "amd64"), "x64"),
    **dict.fromkeys(("i386", "i686", "x86"), "ia32"),
    **dict.fromkeys(("armv6l", "armv7l"), "arm"),
    "aarch64": "arm64",
    "ppc64le": "ppc64",
    "loongarch64": "loong64",
}

api = Binding("process")
api.fact("nodeVersion", lambda: NODE_VERSION)
api.fact("ownVersion", lambda: __version__)
api.method("makeEnvironment", 0)(lambda fn, this: Environment(fn.realm))
api.method("argv", 0)(lambda fn, this: fn.realm.new_array([*map(to_units, process_of(fn.realm).argv)]))
api.method("execArgv", 0)(lambda fn, this: fn.realm.new_array([*map(to_units, process_of(fn.realm).options)]))
api.method("cwd", 0)(lambda fn, *_: to_units(finding(fn.realm, host_of(fn.realm).files.working_folder)))
api.method("uptime", 0)(lambda fn, *_: elapsed(fn.realm) / 1000)
api.method("nanoseconds", 0)(lambda fn, *_: BigInt(int(clock(fn.realm) * 1e6)))
api.method("mainModule", 0)(lambda fn, *_: registry_of(fn.realm).main)
api.method("getExitCode", 0)(lambda fn, this: process_of(fn.realm).exit_code)
api.method("isExiting", 0)(lambda fn, *_: process_of(fn.realm).is_exiting)


@api.effect("identity", is_harmless=True)
def identity() -> dict[str, str | int]:
    if sys.platform == "win32":
        machine = os.environ.get("PROCESSOR_ARCHITECTURE", "AMD64").lower()
    else:
        machine = os.uname().machine
    arch = _ARCHITECTURES.get(machine, machine)
    return {"platform": sys.platform, "arch": arch, "pid": os.getpid(), "execPath": executable_path()}


@api.method("environmentChanges", 1)
def environment_changes(fn: NativeFunction, this: Value, environment: Value) -> Value:
    """Pairs that say how `process.env` differs from what the process has inherited; nothing for any other object."""
    if not isinstance(environment, Environment):
        return None
    new_array = fn.realm.new_array
    return new_array([new_array([str(name), value]) for name, value in environment.changes.values()])


@api.method("setHooks", 1)
def set_hooks(fn: NativeFunction, this: Value, hooks: JSObject) -> None:
    fn.realm.state[HOOKS] = hooks


@api.method("setExitCode", 1)
def set_exit_code(fn: NativeFunction, this: Value, code: int | None) -> None:
    process_of(fn.realm).exit_code = code


@api.method("setExiting", 1)
def set_exiting(fn: NativeFunction, this: Value, is_exiting: bool) -> None:
    process_of(fn.realm).is_exiting = is_exiting


@api.method("exit", 1)
def exit_(fn: NativeFunction, this: Value, code: int) -> None:
    host_of(fn.realm).exit(code)


@api.delegating_method("builtinModule", 1)
def builtin_module(fn: NativeFunction, this: Value, name: Value) -> Outcome:
    return require_builtin(fn.realm, flat(name)) if is_builtin(flat(name)) else None
