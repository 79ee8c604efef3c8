"""The kinds of token.

The kind of a punctuator or a reserved word is its own text. The other kinds are "name", "private", "number", "string",
"template", "regex", "invalid" and "end". Words that are special only in some places, such as `let`, are names.
"""

from __future__ import annotations

from glassjs.record import record


@record
class Token:
    is_program_state = False

    kind: str
    start: int
    end: int


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


KEYWORDS = words(
    "break case catch class const continue debugger default delete do else enum export extends false finally for "
    "function if import in instanceof new null return super switch this throw true try typeof var void while with"
)
STRICT_KEYWORDS = words("implements interface let package private protected public static yield")

ASSIGNMENT_OPERATORS = words("= += -= *= /= %= **= <<= >>= >>>= &= |= ^= &&= ||= ??=")
PREFIX_OPERATORS = words("! ~ + - ++ -- typeof void delete")
SUFFIX_STARTS = words(". ( [ ?. ` ++ --")

_LOOSEST_FIRST = "??, ||, &&, |, ^, &, == != === !==, < > <= >= instanceof in, << >> >>>, + -, * / %, **"
PRECEDENCE = {
    operator: level for level, operators in enumerate(_LOOSEST_FIRST.split(","), 1) for operator in operators.split()
}

PUNCTUATORS = (words("( ) [ ] { } ; , : ? ?. . ... => ` @") | ASSIGNMENT_OPERATORS | PREFIX_OPERATORS).union(
    PRECEDENCE
) - KEYWORDS
CLOSERS = {"(": ")", "[": "]", "{": "}"}
OPENERS = {")": "(", "]": "[", "}": "{"}

PROPERTY_NAMES = KEYWORDS | {"name"}
KEY_STARTS = PROPERTY_NAMES | words("string number private [")

# These begin an operand and can never continue an expression.
OPERAND_ONLY = words("name private number string { ! ~ class delete false function import new null super this true")
OPERAND_ONLY |= words("typeof void")
EXPRESSION_STARTS = OPERAND_ONLY | PREFIX_OPERATORS | words("( [ ` / /= <")
