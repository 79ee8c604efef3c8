"""Parses character classes: the classic `[a-z]`, and the nested classes and set operations of the `v` flag."""

from __future__ import annotations

from glassjs.limits import MAX_NESTING
from glassjs.regexp import ast
from glassjs.regexp.scanner import PatternError, Scanner

_SET_SYNTAX = frozenset("()[]{}/-|")
_RESERVED_WHEN_DOUBLED = frozenset("&!#$%*+,.:;<=>?@^`~")
_SET_PUNCTUATORS = frozenset("&-!#%,:;<=>@`~")
_BAD_OPERATION = "Invalid set operation in character class"
_BAD_CHARACTER = "Invalid character in character class"
_UNTERMINATED = "Unterminated character class"


def parse_class(scanner: Scanner) -> ast.CharacterClass:
    """After `[`: the class and its `]`."""
    return _set_class(scanner, 1) if scanner.unicode_sets else _classic_class(scanner)


def _classic_class(scanner: Scanner) -> ast.CharacterClass:
    negated = scanner.eat("^")
    operands: list[ast.Node] = []
    while not scanner.eat("]"):
        first = _classic_atom(scanner)
        if scanner.peek() != "-" or scanner.peek(1) == "]":
            operands.append(first)
            continue
        scanner.position += 1
        last = _classic_atom(scanner)
        if scanner.unicode or (type(first) is ast.Character and type(last) is ast.Character):
            operands.append(_range(first, last))
        else:
            operands += first, ast.Character(ord("-")), last  # Annex B: `[\w-.]` has no range
    return ast.CharacterClass("", operands, negated)


def _classic_atom(scanner: Scanner) -> ast.Node:
    if scanner.eat("\\"):
        return scanner.class_escape(in_class=True) or ast.Character(scanner.character_escape(in_class=True))
    if not scanner.peek():
        raise PatternError(_UNTERMINATED)
    return ast.Character(scanner.take_character())


def _range(first: ast.Node, last: ast.Node) -> ast.Range:
    if type(first) is not ast.Character or type(last) is not ast.Character:
        raise PatternError("Invalid character class")
    if first.code > last.code:
        raise PatternError("Range out of order in character class")
    return ast.Range(first.code, last.code)


def _set_class(scanner: Scanner, depth: int) -> ast.CharacterClass:
    if depth > MAX_NESTING:
        raise PatternError(f"Character classes are nested more than {MAX_NESTING} deep")
    negated = scanner.eat("^")
    if scanner.eat("]"):
        return ast.CharacterClass("", [], negated)
    first = _set_operand(scanner, depth)
    operator = _operator_ahead(scanner)
    operands = _operation(scanner, first, operator, depth) if operator else _union(scanner, first, depth)
    node = ast.CharacterClass(operator, operands, False)
    if negated and _may_contain_strings(node):
        raise PatternError("Negated character class may contain strings")
    node.negated = negated
    return node


def _operator_ahead(scanner: Scanner) -> str:
    pair = scanner.peek() + scanner.peek(1)
    return pair if pair in ("&&", "--") else ""


def _operation(scanner: Scanner, first: ast.Node, operator: str, depth: int) -> list[ast.Node]:
    operands = [first]
    while not scanner.eat("]"):
        if not scanner.eat(operator):
            raise PatternError(_BAD_OPERATION if scanner.peek() else _UNTERMINATED)
        if operator == "&&" and scanner.peek() == "&":
            raise PatternError(_BAD_CHARACTER)
        operands.append(_set_operand(scanner, depth))
    return operands


def _union(scanner: Scanner, first: ast.Node, depth: int) -> list[ast.Node]:
    operands = [first]
    while not scanner.eat("]"):
        if _operator_ahead(scanner):
            raise PatternError(_BAD_OPERATION)
        if scanner.eat("-"):
            operands[-1] = _range(operands[-1], _set_operand(scanner, depth))
        else:
            operands.append(_set_operand(scanner, depth))
    return operands


def _set_operand(scanner: Scanner, depth: int) -> ast.Node:
    if scanner.eat("["):
        return _set_class(scanner, depth + 1)
    if scanner.eat("\\q{"):
        return _class_strings(scanner)
    if scanner.eat("\\"):
        if escape := scanner.class_escape(in_class=True):
            return escape
        scanner.position -= 1
    return ast.Character(_set_character(scanner))


def _class_strings(scanner: Scanner) -> ast.ClassStrings:
    strings: list[list[str]] = [[]]
    while not scanner.eat("}"):
        if scanner.eat("|"):
            strings.append([])
        else:
            strings[-1].append(chr(_set_character(scanner)))
    return ast.ClassStrings(["".join(string) for string in strings])


def _set_character(scanner: Scanner) -> int:
    if scanner.eat("\\"):
        escaped_punctuator = scanner.peek() in _SET_PUNCTUATORS
        return scanner.take_character() if escaped_punctuator else scanner.character_escape(in_class=True)
    char = scanner.peek()
    if not char:
        raise PatternError(_UNTERMINATED)
    if char in _SET_SYNTAX:
        raise PatternError(_BAD_CHARACTER)
    if char in _RESERVED_WHEN_DOUBLED and scanner.peek(1) == char:
        raise PatternError(_BAD_OPERATION)
    return scanner.take_character()


def _may_contain_strings(node: ast.Node) -> bool:
    if type(node) is ast.Property:
        return node.of_strings
    if type(node) is ast.ClassStrings:
        return any(len(string) != 1 for string in node.strings)
    if type(node) is not ast.CharacterClass or node.negated:
        return False
    answers = [_may_contain_strings(operand) for operand in node.operands]
    return all(answers) if node.operator == "&&" else answers[0] if node.operator == "--" else any(answers)
