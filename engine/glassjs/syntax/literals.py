"""The values of numbers, strings and the text of templates."""

from __future__ import annotations

import math
import re
from itertools import count

from glassjs.interruption import STRIDE, poll
from glassjs.limits import MAX_BIGINT_BITS
from glassjs.syntax import ast
from glassjs.syntax.state import Parser
from glassjs.text import to_units

# With no other escapes than these, every backslash starts one, so `str.replace` can cook a text.
_COMMON_ESCAPES = (r"\n", "\n"), (r"\t", "\t"), (r"\r", "\r"), (r"\'", "'"), (r"\"", '"')
_RARE_ESCAPE = r"""\\(?![ntr'"])"""
_ESCAPE = r"(?s)\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|u\{([0-9a-fA-F]+)\}|([0-3][0-7]{0,2}|[4-7][0-7]?)|(\r\n|.))"
_SINGLE_ESCAPES = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"} | dict.fromkeys(
    ("\n", "\r", "\r\n", "\u2028", "\u2029"), ""
)
_SAFE_DIGITS = 600  # `int` takes this many whatever limit the host has set
_STEP_BITS = 1 << 19


def parse_number(p: Parser) -> ast.Node:
    raw = p.raw
    node: ast.Node
    if raw.isdigit() and len(raw) < 16 and (raw[0] != "0" or raw == "0"):
        node = ast.Literal(p.start, p.end, int(raw))
    elif raw[-1] == "n":
        node = _bigint(p, raw[:-1].replace("_", ""))
    else:
        if p.strict and raw[0] == "0" and raw[1].isdigit():
            what = "Decimals with leading zeros" if raw.strip("01234567") else "Octal literals"
            p.report(None, "legacy-octal", f"{what} are not allowed in strict mode; drop the 0, or write octal as 0o17")
        node = ast.Literal(p.start, p.end, _number_value(raw.replace("_", "")))
    p.advance()
    return node


def _number_value(raw: str) -> int | float:
    try:
        if raw[1:2] in ("x", "X", "o", "O", "b", "B"):
            value = float(int(raw, 0))
        else:
            value = float(int(raw, 8) if raw[0] == "0" and not raw.strip("01234567") else raw)
    except OverflowError:
        return math.inf
    return int(value) if value < 2**53 and value.is_integer() else value


def _bigint(p: Parser, digits: str) -> ast.Node:
    if not digits.isdigit():
        value = int(digits, 0)
    else:
        value = _decimal_value(digits) if len(digits) * math.log2(10) <= MAX_BIGINT_BITS else 1 << MAX_BIGINT_BITS
    if value.bit_length() > MAX_BIGINT_BITS:
        return p.report(None, "invalid-number", f"This BigInt has more than {MAX_BIGINT_BITS:,} bits")
    return ast.BigIntLiteral(p.start, p.end, value)


def _decimal_value(digits: str) -> int:
    if len(digits) <= _SAFE_DIGITS:
        return int(digits)
    half = len(digits) // 2
    return (_product(_decimal_value(digits[:-half]), _power_of_five(half)) << half) + _decimal_value(digits[-half:])


def _power_of_five(exponent: int) -> int:
    if exponent <= _SAFE_DIGITS:
        return int(5**exponent)
    root = _power_of_five(exponent // 2)
    return _product(root, root) * (5 if exponent & 1 else 1)


def _product(left: int, right: int) -> int:
    """Multiply in parts, because nothing can interrupt one of Python's multiplications."""
    if left.bit_length() < right.bit_length():
        left, right = right, left
    if left.bit_length() <= _STEP_BITS:
        poll()
        return left * right
    half = left.bit_length() // 2
    return (_product(left >> half, right) << half) + _product(left & ((1 << half) - 1), right)


def parse_string(p: Parser) -> ast.Literal:
    value = p.raw[1:-1]
    if "\\" in value:
        value = cook_string(p, p.start, p.end)
    node = ast.Literal(p.start, p.end, value if value.isascii() else to_units(value))
    p.advance()
    return node


def cook_string(p: Parser, start: int, end: int) -> str:
    """The value of the string literal at a place, reporting its first bad escape."""
    value, bad_escapes = _cook(p.text[start + 1 : end - 1], octal=not p.strict)
    if bad_escapes:
        _report_escape(p, start + 1, bad_escapes[0], "strict mode")
    return value


def template_element(p: Parser, tagged: bool) -> ast.TemplateElement:
    """The text of the current template token, between its delimiters."""
    start, end = p.start + 1, p.end - (1 if p.raw[-1] == "`" else 2)
    text = p.text[start:end]
    raw = text.replace("\r\n", "\n").replace("\r", "\n")
    cooked, bad_escapes = _cook(raw, octal=False) if "\\" in raw else (raw, [])
    if bad_escapes and not tagged:
        _report_escape(p, start, _cook(text, octal=False)[1][0], "template strings")
    return ast.TemplateElement(start, end, None if bad_escapes and tagged else to_units(cooked), to_units(raw))


def _cook(text: str, octal: bool) -> tuple[str, list[re.Match[str]]]:
    """Replace the escapes in a text. Also return those that are not allowed."""
    if re.search(_RARE_ESCAPE, text) is None:
        for letter, character in _COMMON_ESCAPES:
            text = text.replace(letter, character)
        return text, []
    bad_escapes, numbers = [], count(1)

    def replace(escape: re.Match[str]) -> str:
        if not next(numbers) % STRIDE:
            poll()
        character = _escape_value(escape, octal)
        if character is None:
            bad_escapes.append(escape)
        return character or ""

    return re.sub(_ESCAPE, replace, text), bad_escapes


def _escape_value(escape: re.Match[str], octal: bool) -> str | None:
    if single := escape[5]:
        return None if single in "xu" or (single in "89" and not octal) else _SINGLE_ESCAPES.get(single, single)
    if digits := escape[4]:
        is_null = digits == "0" and not escape.string.startswith(("8", "9"), escape.end())
        return chr(int(digits, 8)) if octal or is_null else None
    code_point = int(escape[1] or escape[2] or escape[3], 16)
    return chr(code_point) if code_point <= 0x10FFFF else None


def _report_escape(p: Parser, offset: int, escape: re.Match[str], where: str) -> None:
    place = ast.Node(offset + escape.start(), offset + escape.end())
    if escape[3]:
        p.report(place, "invalid-escape", "Undefined Unicode code-point: the last is \\u{10FFFF}")
    elif escape[5] == "x":
        p.report(place, "invalid-escape", "Invalid hexadecimal escape sequence: \\x takes two hexadecimal digits")
    elif escape[5] == "u":
        p.report(place, "invalid-escape", "Invalid Unicode escape sequence: write \\uXXXX or \\u{X}")
    else:
        what = "Octal escape sequences" if escape[4] else "\\8 and \\9"
        p.report(place, "legacy-octal", f"{what} are not allowed in {where}")
