"""Computes the members of a character class, with case folding already applied (ECMA-262 22.2.2.9)."""

from __future__ import annotations

from functools import reduce

from glassjs.record import record
from glassjs.regexp import ast, charset
from glassjs.regexp.casefold import NEAR_ASCII, with_other_cases
from glassjs.regexp.charset import CharSet
from glassjs.regexp.scanner import PatternError
from glassjs.regexp.unicode import case_mapping, property_members, property_strings

MAX_WEIGHT = 1_000_000

_ESCAPES = {"d": charset.DIGITS, "s": charset.WHITE_SPACE, "w": charset.WORD}


@record
class Members:
    chars: CharSet
    strings: frozenset[str] = frozenset()  # of code points; never of length 1


class ClassEvaluator:
    """Evaluates the classes of one pattern. With `ascii_only`, results are right for ASCII characters alone."""

    def __init__(self, flags: str, ascii_only: bool) -> None:
        self.unicode_sets = "v" in flags
        self.unicode = self.unicode_sets or "u" in flags
        self.ascii_only = ascii_only
        self.weight = 0  # grows with the time that the pattern takes to compile

    def evaluate(self, node: ast.Node, ignore_case: bool) -> Members:
        match node:
            case ast.Character(code):
                return Members(self.fold((code, code + 1), ignore_case))
            case ast.Range(first, last):
                return Members(self.fold((first, last + 1), ignore_case))
            case ast.ClassEscape(letter):
                chars = self.fold(_ESCAPES[letter.lower()], ignore_case and letter in "wW")
                return Members(charset.complement(chars) if letter.isupper() else chars)
            case ast.ClassStrings(strings):
                return self._strings(frozenset(strings), ignore_case)
            case ast.Property():
                return self._property(node, ignore_case)
        assert type(node) is ast.CharacterClass
        members = _combine(node.operator, [self.evaluate(operand, ignore_case) for operand in node.operands])
        self._charge(len(members.chars) + len(members.strings))
        return Members(charset.complement(members.chars)) if node.negated else members

    def fold(self, chars: CharSet, ignore_case: bool) -> CharSet:
        if self.ascii_only and chars and chars[-1] > 0x80:
            chars = charset.intersection(chars, NEAR_ASCII)
        self._charge(len(chars) + min(charset.size(chars) // 16, 500))
        return with_other_cases(chars, self.unicode) if ignore_case else chars

    def _property(self, node: ast.Property, ignore_case: bool) -> Members:
        if node.of_strings:
            return self._strings(property_strings(node.key), ignore_case)
        chars = property_members(node.key)
        if not node.negated:
            return Members(self.fold(chars, ignore_case))
        # The one place where the two flags disagree: /\P{Ll}/iu matches "a", and /\P{Ll}/iv does not.
        if self.unicode_sets:
            return Members(charset.complement(self.fold(chars, ignore_case)))
        return Members(self.fold(charset.complement(chars), ignore_case))

    def _strings(self, strings: frozenset[str], ignore_case: bool) -> Members:
        self._charge(len(strings))
        chars = charset.from_codes(ord(string) for string in strings if len(string) == 1)
        folding = case_mapping("fold") if ignore_case else {}
        others = frozenset(string.translate(folding) for string in strings if len(string) != 1)
        return Members(self.fold(chars, ignore_case), others)

    def _charge(self, weight: int) -> None:
        self.weight += weight
        if self.weight > MAX_WEIGHT:
            raise PatternError("Regular expression too large")


def _combine(operator: str, operands: list[Members]) -> Members:
    chars = [operand.chars for operand in operands]
    strings = [operand.strings for operand in operands]
    if operator == "&&":
        return Members(reduce(charset.intersection, chars), frozenset.intersection(*strings))
    if operator == "--":
        return Members(charset.difference(chars[0], charset.union(chars[1:])), frozenset.difference(*strings))
    return Members(charset.union(chars), frozenset().union(*strings))
