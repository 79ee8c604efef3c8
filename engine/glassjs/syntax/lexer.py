"""The lexer: cuts the text into tokens, one at a time, as the parser asks.

Only the parser knows whether `/` divides or opens a regular expression, and whether `}` resumes a template, so it asks
for those to be scanned again. The lexer reports nothing: bad text becomes an "invalid" token that carries its error
message. That makes it safe to look ahead and come back.
"""

from __future__ import annotations

import re

from glassjs.interruption import STRIDE, poll
from glassjs.syntax.tokens import KEYWORDS, PUNCTUATORS
from glassjs.text import from_units, to_units

# One match skips spaces and comments and takes a token. What is rare falls through to the last, empty group.
_NO_NAME_FOLLOWS = r"(?![^\x00-\x23\x25-\x2f\x3a-\x40\x5b\x5d\x5e\x60\x7b-\x7f])"
_match_token = re.compile(
    r"[ \n\t\r]*+(?:/(?:/[^\n\r\u2028\u2029]*+|\*[^*]*+\*++(?:[^/][^*]*+\*++)*?/)[ \n\t\r]*+)*(?:"
    r"([(),;{}\[\]:~`@]|[A-Za-z_$][\w$]*+(?![^\x00-\x5b\x5d-\x7f])|\.(?!\d)(?:\.\.)?|=>|[=!]={0,2}|\+[+=]?|-(?!->)[-=]?"
    r"|(?:&&?|\|\|?|\*\*?|\?\?|>>{0,2}|<(?!!--)<?|/(?!\*)|[%^])=?|\?(?:\.(?!\d))?)"
    r"""|("[^"\\\n\r]*+(?:\\(?:\r\n|.)[^"\\\n\r]*+)*"|'[^'\\\n\r]*+(?:\\(?:\r\n|.)[^'\\\n\r]*+)*')"""
    rf"|((?>(?:0|[1-9]\d*)(?:\.\d*)?){_NO_NAME_FOLLOWS})"
    r"|())",
    re.ASCII | re.DOTALL,
).match
_find_line_break = re.compile("[\n\r\u2028\u2029]").search

_KINDS = {text: text for text in KEYWORDS | PUNCTUATORS}
_SINGLE = frozenset("(),;{}[]:")
_RARE_SPACES = "\v\f\xa0\ufeff\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))

# These are compiled when first needed.
_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_NUMBER = (
    r"0[xX][0-9a-fA-F]+(?:_[0-9a-fA-F]+)*n?|0[oO][0-7]+(?:_[0-7]+)*n?|0[bB][01]+(?:_[01]+)*n?|0[0-7]++(?![89])"
    rf"|(?:0|(?!0)(?>{_DIGITS}))n|(?:(?:0[0-9]*|{_DIGITS})(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][+-]?{_DIGITS})?"
)
_NAME_PIECE = r"(?s)\\u([0-9a-fA-F]{4})|\\u\{([0-9a-fA-F]+)\}|[\ud800-\udbff][\udc00-\udfff]|."
_REGEX = r"/(?:[^\\/\[\n\r]++|\\.|\[(?:[^\\\]\n\r]++|\\.)*\])*/"
_TEMPLATE = r"(?s)(?:[^`\\$]++|\\.|\$(?!\{))*(`|\$\{)"
_OPEN_STRING = r"(?s)(?:[^\\\n\r]++|\\(?:\r\n|.|\Z))*"

Position = tuple[str, str, str, int, int, int]


class Lexer:
    __slots__ = ("text", "html_comments", "kind", "raw", "value", "start", "end", "last_end", "poll_at")

    def __init__(self, text: str, html_comments: bool) -> None:
        self.text = text
        self.html_comments = html_comments
        self.kind = "end"
        self.raw = ""  # the token as written: `raw == "async"` is false for a word with escapes, as it must be
        self.value = ""  # a name without its escapes, or the "code: message" of an invalid token
        self.start = self.last_end = 0
        self.poll_at = STRIDE
        self.end = self._line_end(0) if text.startswith(("#!", "\ufeff#!")) else 0

    def advance(self) -> None:
        offset = self.last_end = self.end
        if offset > self.poll_at:
            self.poll_at = offset + STRIDE
            poll()
        try:  # half of all tokens are one character right after the last token, and need no pattern
            raw = self.text[offset]
            if raw in _SINGLE or (raw == "." and self.text[offset + 1].isalpha()):
                self.kind = self.raw = self.value = raw
                self.start, self.end = offset, offset + 1
                return
        except IndexError:
            pass
        match = _match_token(self.text, offset)
        assert match
        raw = match[1]
        if raw:
            self.kind = _KINDS.get(raw, "name")
            self.raw = self.value = raw
            self.start, self.end = match.span(1)
        else:
            self._take_uncommon(match)

    def save(self) -> Position:
        return self.kind, self.raw, self.value, self.start, self.end, self.last_end

    def restore(self, position: Position) -> None:
        self.kind, self.raw, self.value, self.start, self.end, self.last_end = position

    def peek(self) -> Lexer:
        """A copy of the lexer, at the next token."""
        ahead = Lexer("", self.html_comments)
        ahead.text, ahead.end, ahead.poll_at = self.text, self.end, len(self.text)
        if self.kind != "end":
            ahead.advance()
        return ahead

    def from_start(self) -> Lexer:
        """A new lexer, at the first token."""
        first = Lexer(self.text, self.html_comments)
        first.advance()
        return first

    def rescan(self, kind: str, start: int, end: int) -> None:
        """Replace the current token with one that the parser has cut out, for JSX has its own rules."""
        self._take(kind, start, end)

    def on_new_line(self) -> bool:
        return _find_line_break(self.text, self.last_end, self.start) is not None

    def scan_regex(self) -> None:
        """Read the current `/` or `/=` as the start of a regular expression."""
        match = re.compile(_REGEX).match(self.text, self.start)
        if match and not _find_line_break(match[0]):
            self._take("regex", self.start, self._read_name(match.end(), starting=False)[1])
        else:
            self._refuse(self.start, self._line_end(self.start), "invalid-regex: Invalid regular expression: missing /")

    def scan_template(self) -> None:
        """Read from the current backtick or `}` to the next `${` or backtick."""
        match = re.compile(_TEMPLATE).match(self.text, self.start + 1)
        if match:
            self._take("template", self.start, match.end())
        else:
            self._refuse(self.start, len(self.text), "unexpected-end: Unterminated template: the closing ` is missing")

    def _take(self, kind: str, start: int, end: int) -> None:
        self.kind, self.start, self.end = kind, start, end
        self.raw = self.value = self.text[start:end]

    def _refuse(self, start: int, end: int, complaint: str) -> None:
        self._take("invalid", start, end)
        self.value = complaint

    def _line_end(self, offset: int) -> int:
        line_break = _find_line_break(self.text, offset)
        return line_break.start() if line_break else len(self.text)

    def _take_uncommon(self, match: re.Match[str] | None) -> None:
        line_is_empty, searched = self.last_end == 0, self.last_end
        while match:
            group = match.lastindex or 4
            start, end = match.span(group)
            if group < 4:
                kind = _KINDS.get(match[1], "name") if group == 1 else "string" if group == 2 else "number"
                return self._take(kind, start, end)
            line_is_empty = line_is_empty or _find_line_break(self.text, searched, start) is not None
            searched = start
            end = self._skip_rare_blank(start, line_is_empty)
            if end == start:
                return self._take_rare(start)
            match = _match_token(self.text, end)

    def _skip_rare_blank(self, start: int, line_is_empty: bool) -> int:
        text = self.text
        if start < len(text) and text[start] in _RARE_SPACES:
            return start + 1
        if self.html_comments and (text.startswith("<!--", start) or (line_is_empty and text.startswith("-->", start))):
            return self._line_end(start)
        return start

    def _take_rare(self, start: int) -> None:
        match self.text[start : start + 1]:
            case "":
                self._take("end", start, start)
            case "<":
                self._take("<", start, start + 1)
            case "-":
                self._take("--", start, start + 2)
            case "/":
                self._refuse(start, len(self.text), "unexpected-end: Unterminated comment: the closing */ is missing")
            case '"' | "'":
                self._refuse_open_string(start)
            case first if first in ".0123456789":
                self._take_number(start)
            case first:
                self._take_name(start, private=first == "#")

    def _refuse_open_string(self, start: int) -> None:
        end = self._match_end(_OPEN_STRING, start)
        continued = end == len(self.text) and self.text.endswith(("\\", "\n"))
        code = "unexpected-end" if continued else "unterminated-string"
        if not continued:  # the brackets at the end of the line were probably not meant as text
            end = start + len(self.text[start:end].rstrip(" \t)]{};,"))
        self._refuse(start, end, f"{code}: Unterminated string: the closing {self.text[start]} is missing")

    def _match_end(self, pattern: str, start: int) -> int:
        match = re.compile(pattern).match(self.text, start)
        return match.end() if match else start

    def _take_number(self, start: int) -> None:
        end = self._match_end(_NUMBER, start)
        tail, tail_end = self._read_name(end, starting=False)
        if not tail:
            return self._take("number", start, end)
        reason = "a separator (_) belongs between two digits" if tail[0] == "_" else f"it cannot go on with '{tail[0]}'"
        self._refuse(start, tail_end, f"invalid-number: Invalid number: {reason}")

    def _take_name(self, start: int, private: bool) -> None:
        name, end = self._read_name(start + private, starting=True)
        if self.text.startswith("\\", end):
            end = self._match_end(r"\\[\w{}]*", end)
            self._refuse(start, end, "invalid-escape: Invalid Unicode escape sequence in a name")
        elif name:
            raw = self.text[start:end]
            self._take("private" if private else _KINDS.get(raw, "name"), start, end)
            self.value = "#" * private + to_units(name)
        else:
            self._refuse(start, start + 1, f"invalid-character: {_describe_stray(self.text[start])}")

    def _read_name(self, offset: int, starting: bool) -> tuple[str, int]:
        """The longest run of name characters at the offset, with its escapes decoded, and where it ends."""
        characters: list[str] = []
        for piece in re.compile(_NAME_PIECE).finditer(self.text, offset):
            digits = piece[1] or piece[2]
            code_point = int(digits, 16) if digits else ord(from_units(piece[0]))
            if not _is_name_character(code_point, starting and not characters):
                break
            characters.append(chr(code_point))
            offset = piece.end()
            if not len(characters) % STRIDE:
                poll()
        return "".join(characters), offset


def _is_name_character(code_point: int, first: bool) -> bool:
    if code_point < 128:
        character = chr(code_point)
        return character.isalpha() or character in "$_" or (character.isdigit() and not first)
    if code_point > 0x10FFFF:
        return False
    from glassjs.regexp.unicode import is_id_continue, is_id_start

    return is_id_start(code_point) if first else code_point in (0x200C, 0x200D) or is_id_continue(code_point)


def _describe_stray(character: str) -> str:
    shown = f"'{character}' " if character.isprintable() else ""
    advice = "; strings take straight quotes" if character in "‘’“”" else ""
    return f"Invalid or unexpected token: the character {shown}(U+{ord(character):04X}) cannot stand here{advice}"
