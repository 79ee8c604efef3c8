"""`console.table`."""

from __future__ import annotations

from glassjs.builtins.collections.ordered_table import Table
from glassjs.host.errors import invalid_argument
from glassjs.host.inspect.inspector import inspect
from glassjs.host.inspect.text import width
from glassjs.runtime.agent import poll, reserve
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.conversions import to_key
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import enumerable_keys, list_from_array_like
from glassjs.runtime.typed_arrays import TypedArray
from glassjs.runtime.values import INFINITY, Value


def tabulate(data: Value, wanted: Value, colors: bool) -> Value:
    """The table as text. What cannot be one is given back as it is."""
    if wanted is not None and not isinstance(wanted, JSArray):
        raise invalid_argument("properties", "an instance of Array", wanted)
    if not isinstance(data, JSObject) or data.call is not None:
        return data
    if not isinstance(data, Table):
        return _draw(_rows_of_object(data, wanted, colors))
    is_set = data.keys is data.values
    rows = [
        [_cell(value, colors) for value in (index, *pair[is_set:])] for index, pair in enumerate(data.entries_list())
    ]
    return _draw([["(iteration index)", *([] if is_set else ["Key"]), "Values"], *rows])


def _rows_of_object(data: JSObject, wanted: JSArray | None, colors: bool) -> list[list[str]]:
    chosen = None if wanted is None else [to_key(name) for name in list_from_array_like(wanted)]
    columns = JSObject(None, dict.fromkeys(chosen or ()))  # an object, for its order of keys
    plain = object()  # the column for items that have no properties
    records: list[tuple[str, dict[object, str]]] = []
    for index in enumerable_keys(data):
        item = data.get(index)
        cells: dict[object, str] = {}
        if isinstance(item, JSObject):
            keys = enumerable_keys(item) if chosen is None else [key for key in chosen if item.has_own(key)]
            cells.update({key: _cell(item.get(key), colors) for key in keys})
            columns.props.update(dict.fromkeys(keys))
        elif chosen is None:
            cells[plain] = _cell(item, colors)
        records.append((str(index), cells))
    names = [*columns.own_keys(), *([plain] if any(plain in cells for _, cells in records) else [])]
    reserve(16 * len(names) * len(records))
    head = ["(index)", *("Values" if name is plain else str(name) for name in names)]
    return [head, *([index, *(cells.get(name, "") for name in names)] for index, cells in records)]


def _cell(value: Value, colors: bool) -> str:
    poll()
    is_record = isinstance(value, JSObject) and not isinstance(value, JSArray | TypedArray)
    depth = -1 if is_record and len(enumerable_keys(value)) > 2 else 0
    return inspect(value, depth=depth, max_array_length=3, break_length=INFINITY, colors=colors)


def _draw(rows: list[list[str]]) -> str:
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    reserve((sum(widths) + 3 * len(widths)) * len(rows))

    def rule(left: str, middle: str, right: str) -> str:
        return left + middle.join("─" * (size + 2) for size in widths) + right

    def line(row: list[str]) -> str:
        return f"│ {' │ '.join(cell + ' ' * (size - width(cell)) for cell, size in zip(row, widths, strict=True))} │"

    return "\n".join([rule(*"┌┬┐"), line(rows[0]), rule(*"├┼┤"), *map(line, rows[1:]), rule(*"└┴┘")])
