"""The options of `inspect`, and how it writes primitive values. All text here is in UTF-16 code units."""

from __future__ import annotations

import re
from collections.abc import Mapping

from glassjs.host.inspect.colors import PALETTE
from glassjs.interruption import polled
from glassjs.record import record
from glassjs.runtime.conversions import to_string
from glassjs.runtime.describe import type_of
from glassjs.runtime.values import NULL, Value, flat, is_negative_zero
from glassjs.text import from_units, in_pieces

_ESCAPES = {"\b": "\\b", "\t": "\\t", "\n": "\\n", "\f": "\\f", "\r": "\\r", "\\": "\\\\", "'": "\\'"}
_SHORTEST_SPLIT = 16


@record
class Options:
    """Those of Node's `util.inspect`, and `passive`: run no JavaScript and change nothing."""

    depth: float = 2
    colors: bool = False
    show_hidden: bool = False
    show_proxy: bool = False
    custom_inspect: bool = True
    max_array_length: float = 100
    max_string_length: float = 10_000
    break_length: float = 80
    compact: int = 3  # how many inner levels may share a line; True fills lines instead
    sorted: Value = False  # or the function that compares two entries
    getters: bool | str = False  # or "get" for those without a setter, "set" for those with one
    numeric_separator: bool = False
    passive: bool = False
    palette: Mapping[str, tuple[object, object]] | None = None  # if the program has changed the styles

    def paint(self, text: str, style: str) -> str:
        palette = PALETTE if self.palette is None else self.palette
        if not self.colors or style not in palette:
            return text
        start, end = palette[style]
        return f"\x1b[{start}m{text}\x1b[{end}m"


def show_primitive(value: Value, options: Options, indentation: int = 0) -> str:
    kind = "null" if value is NULL else type_of(value)
    if kind == "string":
        return _show_string(flat(value), options, indentation)
    if kind == "symbol":
        return options.paint(str(value), kind)
    text = "-0" if is_negative_zero(value) else to_string(value)
    if options.numeric_separator and kind in ("number", "bigint"):
        text = _grouped(text)
    return options.paint(f"{text}n" if kind == "bigint" else text, kind)


def _grouped(number: str) -> str:
    """Digits in threes, counted from the decimal point."""
    whole, point, fraction = number.removeprefix("-").partition(".")
    if not (whole + fraction).isdigit():
        return number
    left, right = ("_".join(re.findall("..?.?", digits)) for digits in (whole[::-1], fraction))
    return "-" * number.startswith("-") + left[::-1] + point + right


def _show_string(text: str, options: Options, indentation: int) -> str:
    shown = text[: int(min(len(text), options.max_string_length))]
    trailer = more(len(text) - len(shown), "character") if shown != text else ""
    lines = [shown]
    if options.compact is not True and len(shown) > max(_SHORTEST_SPLIT, options.break_length - indentation - 4):
        lines = re.findall(r"[^\n]*\n|[^\n]+", shown)
    joint = " +\n" + " " * (indentation + 2)
    return joint.join([options.paint(quoted(line), "string") for line in lines]) + trailer


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def more(count: int, noun: str) -> str:
    return f"... {plural(count, f'more {noun}')}"


def quoted(text: str) -> str:
    """In the first kind of quotes that needs no escaping."""
    if "'" not in text:
        return f"'{escaped(text)}'"
    mark = '"' if '"' not in text else "`" if "`" not in text and "${" not in text else "'"
    return mark + escaped(text, mark == "'") + mark


def escaped(text: str, quotes_too: bool = True) -> str:
    if text.isprintable() and "\\" not in text and "'" not in text:
        return text

    def escape(match: re.Match[str]) -> str:
        found = match[0]
        if len(found) == 2 or (found == "'" and not quotes_too):
            return found
        return _ESCAPES.get(found) or (f"\\x{ord(found):02X}" if found < "\xa0" else f"\\u{ord(found):04x}")

    pattern = re.compile("[\ud800-\udbff][\udc00-\udfff]|[\0-\x1f'\\\\\x7f-\x9f\ud800-\udfff]")
    return in_pieces(lambda piece: pattern.sub(escape, piece), text)


def without_colours(text: str) -> str:
    return re.sub(r"\x1b\[[0-9;]*m", "", text) if "\x1b" in text else text


def width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    text = without_colours(text)
    if text.isascii() and text.isprintable():
        return len(text)
    from unicodedata import category, east_asian_width

    from glassjs.builtins.string.normalization import normalized

    characters = polled(normalized("NFC", from_units(text)))
    return sum(1 + (east_asian_width(c) in "WF") for c in characters if category(c) not in ("Cc", "Cf", "Me", "Mn"))
