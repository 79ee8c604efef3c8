"""The report of an uncaught exception: its location, its line of source, and the error with its stack."""

from __future__ import annotations

from glassjs.host.inspect.inspector import inspect
from glassjs.host.loop_host import UnhandledRejection
from glassjs.runtime.errors import ErrorObject, Throw, catches_throws
from glassjs.runtime.stack import format_stack
from glassjs.runtime.values import Value
from glassjs.syntax.excerpt import excerpt, visible
from glassjs.syntax.source import Source
from glassjs.text import to_units
from glassjs.vm.modules.errors import carried_place


def place_of(throw: Throw) -> tuple[Source, int, int] | None:
    """The source, and the offsets in it to point at."""
    error = throw.value
    if (place := carried_place(error)) is not None:
        return place
    for site in (*(throw.trace or ()), *(error.trace if isinstance(error, ErrorObject) else ())):
        if not site.is_builtin:
            return site.function.loaded.artifact.source, site.offset, site.offset
    return None


def report_uncaught(throw: Throw, colors: bool = False) -> str:
    """In UTF-16 code units, with a final line break. It needs a running agent."""
    text = _show(throw.value, colors)
    if not isinstance(throw.value, ErrorObject):
        how = "Uncaught (in promise)" if isinstance(throw, UnhandledRejection) else "Uncaught"
        text = format_stack(f"{how} {text}", throw.trace or ())
    elif text.startswith("[") and text.endswith("]") and not throw.value.trace:
        text = text[1:-1]  # the brackets that mark an error with no stack
    place = place_of(throw)
    if place is None or not place[0].text:
        return f"{text}\n"
    source, start, end = place[0].original(*place[1:])
    line, column = source.position(start)
    return to_units(f"{visible(source.name)}:{line}:{column}\n{excerpt(source, start, end)}") + f"\n\n{text}\n"


@catches_throws
def _show(value: Value, colors: bool) -> str:
    try:
        return inspect(value, colors=colors, custom_inspect=False, depth=5)
    except (Throw, RecursionError):
        return inspect(value, colors=colors, passive=True)
