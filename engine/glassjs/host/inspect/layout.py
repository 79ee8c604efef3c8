"""Where `inspect` breaks lines, by Node's rules: one line if it fits, columns for long arrays, else a line each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import sqrt

from glassjs.host.inspect.text import Options, width, without_colours
from glassjs.record import record
from glassjs.runtime.describe import type_of
from glassjs.runtime.values import Key

LONGEST_PLAIN_LIST = 6  # a longer one may be set in columns
_GAP = len(", ")
_CHARACTER_ASPECT = 2.5  # height over width: the columns aim to look square
_MAX_COLUMNS = 15


@record
class Outline:
    """How one object looks: `base opening entries…, properties… closing`."""

    keys: list[Key]
    opening: str = "{"
    entries: Callable[[], list[str]] | None = None
    closing: str = "}"
    base: str = ""
    style: str = ""  # of the base, where that stands alone
    elements: Sequence[object] | None = None  # of a list: its first values, which decide how columns are aligned


def lay_out(outline: Outline, parts: list[str], options: Options, indentation: int, may_share_line: bool) -> str:
    if options.compact is True:
        return _fill(outline, parts, options, indentation)
    head = f"{outline.base} {outline.opening}" if outline.base else outline.opening
    lines = parts
    if options.compact and outline.elements is not None and len(parts) > LONGEST_PLAIN_LIST:
        lines = _in_columns(parts, outline.elements, options, indentation)
    if may_share_line and len(lines) == len(parts):
        taken = len(parts) + indentation + len(outline.opening) + len(outline.base) + 10
        if _fits(parts, taken, outline.base, options) and not any("\n" in part for part in parts):
            return f"{head} {', '.join(parts)} {outline.closing}"
    margin = "\n" + " " * indentation
    return f"{head}{margin}  {f',{margin}  '.join(lines)}{margin}{outline.closing}"


def _fits(parts: list[str], taken: int, base: str, options: Options) -> bool:
    length = sum(len(without_colours(part) if options.colors else part) for part in parts)
    return taken + len(parts) + max(length, len(parts)) <= options.break_length and "\n" not in base


def _fill(outline: Outline, parts: list[str], options: Options, indentation: int) -> str:
    head = f"{outline.opening} {outline.base}" if outline.base else outline.opening
    if _fits(parts, 0, outline.base, options):
        return f"{head} {', '.join(parts)} {outline.closing}"
    margin = "\n" + " " * (indentation + 2)
    return f"{head}{' ' if len(head) == 1 else margin}{f',{margin}'.join(parts)} {outline.closing}"


def _in_columns(parts: list[str], elements: Sequence[object], options: Options, indentation: int) -> list[str]:
    cells = parts[:-1] if len(parts) > options.max_array_length else parts  # "... more items" keeps its own line
    widths = [width(cell) for cell in cells]
    columns = _column_count(widths, len(parts), options, indentation)
    if columns <= 1:
        return parts
    kinds = [type_of(element) for element in elements[: len(parts)]]
    aligns_right = len(kinds) == len(parts) and all(kind in ("number", "bigint") for kind in kinds)
    column_widths = [max(widths[column::columns], default=0) for column in range(columns)]
    rows = []
    for start in range(0, len(cells), columns):
        row = ""
        for column, cell in enumerate(cells[start : start + columns]):
            padding = " " * (column_widths[column] - widths[start + column])
            is_last = column == columns - 1 or start + column == len(cells) - 1
            if aligns_right:
                row += f"{padding}{cell}{'' if is_last else ', '}"
            else:
                row += cell if is_last else f"{cell}, {padding}"
        rows.append(row)
    return rows + parts[len(cells) :]


def _column_count(widths: list[int], part_count: int, options: Options, indentation: int) -> int:
    """One, unless three fit side by side and no entry is far longer than the others."""
    widest, total = max(widths) + _GAP, sum(widths) + _GAP * len(widths)
    if 3 * widest + indentation >= options.break_length or (total / widest <= 5 and widest > 6 + _GAP):
        return 1
    typical = max(widest - 3 - sqrt(widest - total / part_count), 1)
    square = int(sqrt(_CHARACTER_ASPECT * typical * len(widths)) / typical + 0.5)
    return int(min(square, (options.break_length - indentation) / widest, 4 * options.compact, _MAX_COLUMNS))
