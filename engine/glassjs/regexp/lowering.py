"""Lowers a pattern's syntax tree to terms, applying its flags and modifiers.

A pattern is lowered once for ASCII subjects and once for all others. Most subjects are ASCII, and for them the sets are
small, and neither surrogate pairs nor the tables of case folding matter.
"""

from __future__ import annotations

from itertools import takewhile

from glassjs.record import record
from glassjs.regexp import ast, charset, terms
from glassjs.regexp.ast import UNBOUNDED
from glassjs.regexp.charset import CharSet
from glassjs.regexp.classes import ClassEvaluator
from glassjs.regexp.rewriting import choice, repeat, sequence
from glassjs.regexp.terms import Anchor, CodePoint, Group, Look, Reference, Term, Unit
from glassjs.text import to_units

_NOT_LINE_TERMINATORS = charset.complement(charset.LINE_TERMINATORS)
_BITMAP_WEIGHT = 30  # for a set of several ranges beyond Latin-1, `re` builds a bitmap of all code units


@record
class Program:
    body: Term
    group_count: int
    ascii_only: bool
    by_code_point: bool  # whether the subject may have surrogate pairs that count as one character
    weight: int  # grows with the time that `re` would take to compile it


def lower(tree: ast.Tree, flags: str, ascii_only: bool) -> Program:
    lowering = _Lowering(tree, flags, ascii_only)
    body = lowering.term(tree.body, frozenset(flags), backward=False)
    if lowering.by_code_point and (body.shortest == 0 or lowering.has_lone_trail) and not terms.is_anchored(body):
        body = sequence([Anchor(terms.CODE_POINT_BOUNDARY), body])
    weight = lowering.classes.weight + body.size + _BITMAP_WEIGHT * lowering.bitmap_count
    return Program(body, tree.group_count, ascii_only, lowering.by_code_point, weight)


class _Lowering:
    def __init__(self, tree: ast.Tree, flags: str, ascii_only: bool) -> None:
        self.group_names = tree.group_names
        self.classes = ClassEvaluator(flags, ascii_only)
        self.by_code_point = self.classes.unicode and not ascii_only
        self.alphabet = (
            charset.ASCII if ascii_only else charset.EVERYTHING if self.by_code_point else charset.CODE_UNITS
        )
        self.longest_capture: dict[int, int] = {}
        self.has_lone_trail = False
        self.bitmap_count = 0

    def term(self, node: ast.Node, flags: frozenset[str], backward: bool) -> Term:
        match node:
            case ast.Disjunction(alternatives):
                return choice([sequence([self.term(item, flags, backward) for item in each]) for each in alternatives])
            case ast.Quantifier(body, minimum, maximum, greedy):
                return repeat(self.term(body, flags, backward), minimum, maximum, greedy, backward)
            case ast.Capture(index, body):
                group = Group(index, self.term(body, flags, backward))
                self.longest_capture[index] = group.longest
                return group
            case ast.Modifiers(added, removed, body):
                return self.term(body, flags.union(added).difference(removed), backward)
            case ast.Lookaround(behind, negated, body):
                return Look(self.term(body, flags, behind), behind, negated)
            case ast.Assertion(symbol):
                return self.assertion(symbol, flags)
            case ast.Backreference(target):
                return self.reference(target, "i" in flags, backward)
            case ast.Dot():
                return self.character(charset.EVERYTHING if "s" in flags else _NOT_LINE_TERMINATORS)
        return self.character_class(node, "i" in flags, backward)

    def assertion(self, symbol: str, flags: frozenset[str]) -> Term:
        if symbol == "^":
            return Anchor(terms.LINE_START if "m" in flags else terms.INPUT_START)
        if symbol == "$":
            return Anchor(terms.LINE_END if "m" in flags else terms.INPUT_END)
        if not (self.by_code_point and "i" in flags):
            return Anchor(terms.WORD_BOUNDARY if symbol == "b" else terms.NOT_WORD_BOUNDARY)
        word = Unit(self.classes.fold(charset.WORD, ignore_case=True))  # with the long s and the Kelvin sign
        word_ends = sequence([Look(word, behind=True, negated=False), Look(word, behind=False, negated=True)])
        word_starts = sequence([Look(word, behind=True, negated=True), Look(word, behind=False, negated=False)])
        return Look(choice([word_ends, word_starts]), behind=False, negated=symbol == "B")

    def reference(self, target: int | str, ignore_case: bool, backward: bool) -> Term:
        targets = self.group_names[target] if isinstance(target, str) else [target]
        longest = self.longest_capture.get(targets[0], UNBOUNDED) if len(targets) == 1 else UNBOUNDED
        reference = Reference(targets, ignore_case, longest)
        if not self.by_code_point:
            return reference
        boundary = Anchor(terms.CODE_POINT_BOUNDARY)  # a captured lone surrogate must not match half of a pair
        return sequence([boundary, reference] if backward else [reference, boundary])

    def character_class(self, node: ast.Node, ignore_case: bool, backward: bool) -> Term:
        members = self.classes.evaluate(node, ignore_case)
        single = self.character(members.chars)
        if not members.strings:
            return single
        strings = sorted(string[::-1] if backward else string for string in members.strings if string)
        options = [*self.trie(strings, ignore_case, backward), single]
        return choice([*options, sequence([])] if "" in members.strings else options)

    def trie(self, strings: list[str], ignore_case: bool, backward: bool) -> list[Term]:
        """Options that match the longest string first. The strings are sorted, and reversed if `backward`."""
        branches: dict[str, list[str]] = {}
        for string in strings:
            branches.setdefault(string[:1], []).append(string)
        options = []
        for branch in sorted(branches.values(), reverse=True):
            extremes = zip(branch[0], branch[-1], strict=False)
            stem = [char for char, _ in takewhile(lambda pair: pair[0] == pair[1], extremes)]
            items = [self.character(self.classes.fold((code, code + 1), ignore_case)) for code in map(ord, stem)]
            if len(branch) > 1:
                items.append(choice(self.trie([string[len(stem) :] for string in branch], ignore_case, backward)))
            options.append(sequence(items[::-1] if backward else items))
        return options

    def character(self, chars: CharSet) -> Term:
        chars = charset.intersection(chars, self.alphabet)
        if len(chars) > 4 and chars[-1] > 0x100:
            self.bitmap_count += 1
        if not (self.by_code_point and chars):
            return Unit(chars)
        if chars[0] >= 0x10000 and charset.size(chars) == 1:
            return sequence([Unit((ord(unit), ord(unit) + 1)) for unit in to_units(chr(chars[0]))])
        self.has_lone_trail |= bool(charset.intersection(chars, charset.TRAIL_SURROGATES))
        is_wide = chars[-1] > 0x10000 or charset.intersection(chars, charset.SURROGATES)
        return CodePoint(chars) if is_wide else Unit(chars)
