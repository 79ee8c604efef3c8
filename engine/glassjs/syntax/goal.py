"""Goal symbols: the ways to parse a source. The same text compiles differently under each."""

from __future__ import annotations

from enum import Enum

from glassjs.record import record


class Goal(Enum):
    SCRIPT = "script"
    MODULE = "module"
    COMMONJS = "commonjs"  # the body of a function with the parameters below
    EVAL = "eval"


COMMONJS_PARAMETERS = ("exports", "require", "module", "__filename", "__dirname")


@record
class Surroundings:
    """What the code around a direct `eval` allows inside it."""

    strict: bool = False
    new_target: bool = False
    super_property: bool = False
    super_call: bool = False
    in_field_initializer: bool = False  # `arguments` is an error
    private_names: tuple[str, ...] = ()  # each with its `#`
    top_level_await: bool = False  # for the REPL
