"""Decoding a source map (ECMA-426): its JSON, the sections of an index map, and the Base64 VLQ of `mappings`."""

from __future__ import annotations

import json
from typing import Any, TypeAlias

from glassjs.record import record
from glassjs.syntax.source_map_link import BrokenMap, data_of_url, local_path

# Generated line and column, index of the source (or UNMAPPED), its line and column, and a name or "".
# All count from 0, and columns are in UTF-16 code units.
Segment: TypeAlias = tuple[int, int, int, int, int, str]
UNMAPPED = -1

_DIGITS = {c: value for value, c in enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")}
_CONTINUES = 32
_LONGEST_SHIFT = 30  # a number has 32 bits
_DEEPEST_SECTION = 20


@record
class Listed:
    """An entry of `sources`."""

    name: str  # an absolute path if it is local, and otherwise the URL
    is_local: bool
    content: str | None
    is_ignored: bool = False  # third-party code, by the map's `ignoreList`


class Decoded:
    def __init__(self, content: bytes | str, folder: str) -> None:
        """The content is the map, or a `data:` URL of it. Its sources are relative to the folder."""
        self.folder = folder
        self.sources: dict[str, Listed] = {}
        self.segments: list[Segment] = []
        self._indices: dict[str, int] = {}
        self._add(_parse(content), 0, 0, 0)
        self.segments.sort(key=lambda segment: segment[:2])

    def _add(self, fields: Any, line: int, column: int, depth: int) -> None:
        if _field(fields, "version", int) != 3:
            raise BrokenMap("its version is not 3")
        if "sections" not in fields:
            self._add_mappings(fields, line, column)
            return
        if depth == _DEEPEST_SECTION:
            raise BrokenMap(f"its sections are nested more than {_DEEPEST_SECTION} deep")
        for section in _field(fields, "sections", list):
            offset = _field(section, "offset", dict)
            down, across = _field(offset, "line", int), _field(offset, "column", int)
            start = line + down, across + (0 if down else column)
            self.segments.append((*start, UNMAPPED, 0, 0, ""))  # the section before ends here
            self._add(_field(section, "map", dict), *start, depth + 1)

    def _add_mappings(self, fields: dict[str, Any], first_line: int, first_column: int) -> None:
        sources, names = self._add_sources(fields), _texts(fields, "names")
        numbers, add = _Numbers(), self.segments.append
        source = line = column = name = 0  # each is given as the difference from the one before
        for generated_line, group in enumerate(_field(fields, "mappings", str).split(";"), first_line):
            at = first_column if generated_line == first_line else 0
            for deltas in map(numbers.__getitem__, filter(None, group.split(","))):
                at += deltas[0]
                if len(deltas) == 1:
                    add((generated_line, at, UNMAPPED, 0, 0, ""))
                    continue
                source, line, column = source + deltas[1], line + deltas[2], column + deltas[3]
                has_name = len(deltas) == 5
                name += deltas[4] if has_name else 0
                if not 0 <= source < len(sources) or min(at, line, column) < 0:
                    raise BrokenMap(f"a mapping for line {generated_line + 1} is out of range")
                text = names[name] if has_name and 0 <= name < len(names) else None
                add((generated_line, at, sources[source], line, column, text or ""))

    def _add_sources(self, fields: dict[str, Any]) -> list[int]:
        """Sections may share a source, so give the index of each among those of the whole map."""
        root = _field(fields, "sourceRoot", str) if fields.get("sourceRoot") else ""
        contents = dict(enumerate(_texts(fields, "sourcesContent")))
        listed = fields.get("ignoreList") or fields.get("x_google_ignoreList")
        ignored = {each for each in listed if type(each) is int} if isinstance(listed, list) else set()
        return [
            UNMAPPED if url is None else self._index_of(_rooted(root, url), contents.get(number), number in ignored)
            for number, url in enumerate(_texts(fields, "sources"))
        ]

    def _index_of(self, url: str, content: str | None, is_ignored: bool) -> int:
        path = local_path(url, self.folder)
        listed = self.sources.setdefault(path or url, Listed(path or url, path is not None, None, is_ignored))
        listed.content = content if listed.content is None else listed.content
        return self._indices.setdefault(listed.name, len(self._indices))


class Listing(Decoded):
    """Only the `sources` of a map, which is far quicker."""

    def _add_mappings(self, fields: dict[str, Any], first_line: int, first_column: int) -> None:
        self._add_sources(fields)


class _Numbers(dict[str, list[int]]):
    """The numbers of a segment. Most segments occur many times."""

    def __missing__(self, text: str) -> list[int]:
        numbers: list[int] = []
        value = shift = 0
        for character in text:
            digit = _DIGITS.get(character)
            if digit is None or shift > _LONGEST_SHIFT:
                break
            value |= digit % _CONTINUES << shift
            shift += 5
            if digit < _CONTINUES:
                numbers.append(-(value >> 1) if value & 1 else value >> 1)
                value = shift = 0
        else:
            if not shift and len(numbers) in (1, 4, 5):
                self[text] = numbers
                return numbers
        raise BrokenMap(f"{text[:20]!r} in its mappings is not a segment")


def _parse(content: bytes | str) -> Any:
    try:
        text = (data_of_url(content) if isinstance(content, str) else content).decode("utf-8-sig")
        return json.loads(text.partition("\n")[2] if text.startswith(")]}'") else text)  # a guard that servers add
    except (ValueError, RecursionError) as error:
        raise BrokenMap(f"it is not valid JSON ({error})") from None


def _field(fields: Any, name: str, kind: type) -> Any:
    value = fields.get(name) if isinstance(fields, dict) else None
    if type(value) is not kind:
        raise BrokenMap(f'its "{name}" is missing or of the wrong type')
    return value


def _texts(fields: dict[str, Any], name: str) -> list[str | None]:
    items = [] if fields.get(name) is None else _field(fields, name, list)
    return [item if isinstance(item, str) else None for item in items]


def _rooted(root: str, url: str) -> str:
    return f"{root.removesuffix('/')}/{url}" if root and "://" not in url else url
