"""Matching a path against a glob, for `path.matchesGlob`. It tracks sets of positions, so it never backtracks."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from glassjs.runtime.agent import poll

_RANGE = re.compile(r"(-?\d{1,15}|[a-zA-Z])\.\.(-?\d{1,15}|[a-zA-Z])(?:\.\.-?(\d{1,15}))?")
_CLASS = re.compile(r"\[([!^]?+)(\]?+(?:\[:[a-z]+:\]|[^\]])*+)\]")
_CLASS_MEMBER = re.compile(r"\[:([a-z]+):\]|(.)-(.)|(.)", re.DOTALL)
_NAMED_CLASSES: dict[str, Callable[[str], bool]] = {
    "alpha": str.isalpha, "digit": str.isdecimal, "alnum": str.isalnum, "upper": str.isupper, "lower": str.islower,
    "space": str.isspace, "ascii": str.isascii, "print": str.isprintable,
    "blank": lambda character: character in " \t",
    "cntrl": lambda character: not character.isprintable(),
    "graph": lambda character: character.isprintable() and not character.isspace(),
    "punct": lambda character: character.isprintable() and not character.isspace() and not character.isalnum(),
    "word": lambda character: character.isalnum() or character == "_",
    "xdigit": lambda character: character in "0123456789abcdefABCDEF",
}  # fmt: skip


def matches_glob(path: str, pattern: str, ignores_case: bool) -> bool:
    """The path is separated by slashes. In the pattern, a backslash is one too."""
    names = _names(path)
    return any(_matches_names(names, _names(each), ignores_case) for each in _expanded(pattern.replace("\\", "/")))


def _names(path: str) -> list[str]:
    """With `.`, `..` and repeated slashes worked out. A slash at either end leaves an empty name."""
    first, *rest = path.split("/")
    names = [first]
    for index, name in enumerate(rest, 1):
        if name == ".." and names and names[-1] not in ("", ".", "..", "**"):
            names.pop()
        elif name not in ("", ".") or index == len(rest):
            names.append(name)
    return names or [""]


def _alternatives(text: str, start: int, brackets: str, separator: str) -> tuple[list[str], int] | None:
    """Of the group whose bracket is at `start`, and where the group ends. None if it is not closed."""
    depth, parts = 0, []
    for index in range(start, len(text)):
        depth += (text[index] == brackets[0]) - (text[index] == brackets[1])
        if depth == 0 or (depth == 1 and text[index] == separator):
            parts.append(text[start + 1 : index])
            start = index
        if depth == 0:
            return parts, index + 1
    return None


def _expanded(pattern: str) -> Iterator[str]:
    """Each choice of the braces: `{a,b}` and `{1..3}`."""
    for start in (found.start() for found in re.finditer("{", pattern)):
        parts, end = _alternatives(pattern, start, "{}", ",") or ([""], 0)
        bounds = _RANGE.fullmatch(parts[0]) if len(parts) == 1 else None
        if len(parts) > 1 or (bounds and bounds[1].isalpha() == bounds[2].isalpha()):
            for part in _sequence(*bounds.groups()) if bounds else parts:
                poll()
                yield from _expanded(pattern[:start] + part + pattern[end:])
            return
    yield pattern


def _sequence(first: str, last: str, step: str | None) -> Iterator[str]:
    start, end = map(ord if first.isalpha() else int, (first, last))
    direction = 1 if start <= end else -1
    width = max(len(first), len(last)) if any(re.match(r"-?0\d", bound) for bound in (first, last)) else 0
    for number in range(start, end + direction, (int(step or 1) or 1) * direction):
        yield chr(number) if first.isalpha() else str(number).zfill(width)


def _matches_names(names: list[str], globs: list[str], ignores_case: bool) -> bool:
    reached = {0}
    for index, glob in enumerate(globs):
        if glob != "**":
            reached = {at + 1 for at in reached if at < len(names) and _matches_name(names[at], glob, ignores_case)}
            continue
        beyond: set[int] = set()
        for at, name in enumerate(names):
            if (at in reached or at in beyond) and not name.startswith("."):
                beyond.add(at + 1)
        reached = beyond if index == len(globs) - 1 else reached | beyond  # a last `**` stands for at least one name
    return len(names) in reached or (names[-1] == "" and len(names) - 1 in reached)


def _matches_name(name: str, glob: str, ignores_case: bool) -> bool:
    if not re.search(r"[*?\[(]", glob):
        return name == glob
    if ignores_case:
        name, glob = name.lower(), glob.lower()
    return name not in ("", ".", "..") and len(name) in _advance(name, glob, {0})


def _advance(name: str, glob: str, reached: set[int]) -> set[int]:
    """The positions in the name at which the glob can end, from those at which it can start."""
    index = 0
    while index < len(glob) and reached:
        poll()
        letter, index = glob[index], index + 1
        open_to_wildcards = reached - {0} if name.startswith(".") else reached
        group = _alternatives(glob, index, "()", "|") if letter in "?*+@!" and glob.startswith("(", index) else None
        if group is not None:
            reached, index = (
                _advance_group(name, letter, group[0], open_to_wildcards if letter == "!" else reached),
                group[1],
            )
        elif letter == "*":
            reached = set(range(min(open_to_wildcards, default=len(name) + 1), len(name) + 1))
        elif letter == "?":
            reached = {at + 1 for at in open_to_wildcards if at < len(name)}
        elif found := _CLASS.match(glob, index - 1):
            starts, index = reached if found[0] == "[.]" else open_to_wildcards, found.end()
            reached = {at + 1 for at in starts if at < len(name) and _is_in_class(name[at], found[2]) != bool(found[1])}
        else:
            reached = {at + 1 for at in reached if name.startswith(letter, at)}
    return reached


def _advance_group(name: str, kind: str, globs: list[str], reached: set[int]) -> set[int]:
    def once(starts: set[int]) -> set[int]:
        return {end for glob in globs for end in _advance(name, glob, starts)}

    if kind == "!":
        return {end for start in reached for end in set(range(start, len(name) + 1)) - once({start})}
    ends = once(reached)
    while kind in "*+" and (more := once(ends) - ends):
        ends |= more
    return ends | reached if kind in "?*" else ends


def _is_in_class(character: str, members: str) -> bool:
    return any(
        character == single
        or (low and low <= character <= high)
        or (named in _NAMED_CLASSES and _NAMED_CLASSES[named](character))
        for named, low, high, single in _CLASS_MEMBER.findall(members)
    )
