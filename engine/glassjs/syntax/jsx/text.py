"""The value of JSX text: its whitespace and its character entities."""

from __future__ import annotations

import re

from glassjs.text import to_units

_SPACES = " \t\v\f\x85\xa0\u1680\u202f\u205f\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200C)))
_LINE_BREAK = re.compile("[\n\r\u2028\u2029]")
_ENTITY = re.compile(r"&(?:#(\d{1,8})|#x([\da-fA-F]{1,8})|(\w+));", re.ASCII)


def text_value(raw: str) -> str:
    """Whitespace around a line break shrinks to one space between words, and to nothing beside a tag."""
    lines = _LINE_BREAK.split(raw)
    if len(lines) > 1:
        lines = [lines[0].rstrip(_SPACES), *(line.strip(_SPACES) for line in lines[1:-1]), lines[-1].lstrip(_SPACES)]
    return _decode(" ".join(filter(None, lines)))


def attribute_value(raw: str) -> str:
    """The text between the quotes, in which a backslash is an ordinary character."""
    return _decode(raw.replace("\r\n", "\n"))


def _decode(text: str) -> str:
    return to_units(_ENTITY.sub(_character, text))


def _character(entity: re.Match[str]) -> str:
    """JSX has the entities of XHTML, which are those of HTML 4 and `&apos;`. Any other stays as it is written."""
    from html.entities import name2codepoint

    decimal, hexadecimal, name = entity.groups()
    if name:
        code_point = ord("'") if name == "apos" else name2codepoint.get(name)
    else:
        code_point = int(decimal) if decimal else int(hexadecimal, 16)
    return entity[0] if code_point is None or code_point > 0x10FFFF else chr(code_point)
