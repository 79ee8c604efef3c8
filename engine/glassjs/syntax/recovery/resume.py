"""Panic-mode recovery: finds the token at which a halted parser can resume.

The innermost list of items, members or statements tries first. If the token that it finds cannot belong to that list,
the parser halts again and the enclosing list tries. Recovery never leaves a pair of braces early, and never goes back.
It parses most of what it skips, with errors suppressed, which keeps brackets paired and keeps the functions in the
damaged text.
"""

from __future__ import annotations

import re

from glassjs.syntax import ast
from glassjs.syntax.grammar import expressions, functions
from glassjs.syntax.lexer import Lexer
from glassjs.syntax.recovery.layout import indentation
from glassjs.syntax.state import Context, Parser
from glassjs.syntax.tokens import EXPRESSION_STARTS, KEY_STARTS, OPERAND_ONLY, words

_STATEMENT_KEYWORDS = words("break const continue debugger do export for if return switch throw try var while with")
_STATEMENT_STARTS = _STATEMENT_KEYWORDS | (OPERAND_ONLY - {"{"}) | words("( [ ++ -- case default @ ` invalid")
_ITEM_STARTS = OPERAND_ONLY | words("( [ ` ...")
_MEMBER_STARTS = KEY_STARTS | words("* ...")
_SUGGESTIONS = sorted(_STATEMENT_KEYWORDS | words("async await class else function import let new typeof yield"))
_find_pause = re.compile(r"""(?:[^;\n\r"']++|"[^"\n]{0,200}"|'[^'\n]{0,200}'|["'])*""").match
# Early errors that, right before an error of grammar, are most likely the first sign of the same typo.
_FORERUNNERS = ("invalid-target", "reserved-word", "redeclaration", "newline-after-throw")
_match_gap = re.compile(r"\s*+[-+=]{0,2}\s*").fullmatch
_find_tag_ends = re.compile(r"(?<!=)>").finditer
_find_function_mark = re.compile(r"\{|=>").search


def resume_list(p: Parser, opener: int, closer: str, item_start: int, before_body: bool) -> None:
    """Go on at the next item or the closing bracket. `before_body` says that a `{` is due after that bracket."""
    p.unclosed(closer, opener, f"',' or '{closer}'")
    _note_damage(p, item_start if closer == "}" else opener)
    starts = _MEMBER_STARTS if closer == "}" else _ITEM_STARTS
    while _wake(p) and p.kind != closer and not p.eat(","):
        if before_body and _at_body(p):
            return p.insert(closer)
        if closer != "}" and _leaves_brackets(p, opener, closer, item_start):
            return p.halt()
        if p.kind in starts and p.start > item_start and not _at_body(p):
            return None
        _skip(p)
    return None


def resume_group(p: Parser, opener: int, closer: str) -> None:
    """Go on at the bracket that closes a condition, an index or a substitution."""
    p.unclosed(closer, opener, f"'{closer}'")
    _note_damage(p, opener)
    while _wake(p) and p.kind != closer:
        if closer == ")" and _at_body(p):
            return p.insert(closer)
        if closer != "}" and _leaves_brackets(p, opener, closer, opener):
            return p.halt()
        _skip(p)
    return None


def resume_members(p: Parser, member_start: int) -> list[ast.Field]:
    """Go on at the next member of a class. The body of a method whose head is damaged is kept as a field's value."""
    _note_damage(p, member_start)
    found = []
    while _wake(p) and p.kind != "}" and not (p.kind in _MEMBER_STARTS and p.start > member_start):
        start = p.start
        if type(node := _skip(p)) is ast.Function:
            found.append(ast.Field(start, node.end, ast.Invalid(start, start), node, True, False))
    return found


def resume_statements(p: Parser, start: int, in_braces: bool) -> list[ast.Node]:
    """Go on at the next statement. Return what lay between: `Invalid` nodes, and expressions that hold functions."""
    _note_damage(p, start)
    _review_error(p, start)
    found: list[ast.Node] = []
    while _wake(p) and not (in_braces and p.kind == "}") and not _at_next_statement(p, start):
        p.unpaired_braces |= p.kind == "}"
        first = p.start
        node = _skip(p)
        if node and _find_function_mark(p.text, first, p.last_end):
            found.append(ast.ExpressionStatement(first, p.last_end, node))
        elif found and type(found[-1]) is ast.Invalid:
            found[-1].end = p.last_end
        else:
            found.append(ast.Invalid(first, p.last_end))
    if p.text[p.last_end - 1 : p.last_end] == ";" or (p.on_new_line() and p.kind != "}"):
        p.quiet_until = p.start - 1
    return found


def resume_after_jsx(p: Parser, start: int) -> None:
    """Go on after the element at `start`: after the last `>` on its last line, or else after that line."""
    if p.halted_at and p.halted_at[0] == "end":
        return
    line_start, line_end = p.source.line_span(_last_line_of_jsx(p, start))
    closers = [found.end() for found in _find_tag_ends(p.text, max(start, line_start), line_end)]
    end = closers[-1] if closers else line_end
    p.halted_at = None
    p.rescan("invalid", end, end)
    p.advance()
    p.quiet_until = max(p.quiet_until, line_end, p.start)


def _last_line_of_jsx(p: Parser, start: int) -> int:
    """An element holds the lines that are indented more than its first, and the tags that are indented alike."""
    indent, last = indentation(p.source, start), p.source.line_of(start)
    for line in range(last + 1, len(p.source.line_starts)):
        text, depth = p.source.line_text(line).lstrip(), indentation(p.source, p.source.line_starts[line])
        if text and (depth < indent or (depth == indent and not text.startswith(("<", "/>", ">")))):
            break
        last = line if text else last
    return last


def _note_damage(p: Parser, start: int) -> None:
    if not p.halted_at or p.halted_at[0] == "end":
        return
    p.damaged.setdefault(start, p.start)
    if len(p.diagnostics) > 1 and p.diagnostics[-1].start == p.start:
        earlier = p.diagnostics[-2]
        if earlier.code in _FORERUNNERS and _match_gap(p.text, earlier.end, p.start):
            del p.diagnostics[-2]


def _wake(p: Parser) -> bool:
    """Undo the halt, if there is anything left to read, and suppress errors to the end of the line or statement."""
    if p.stopped or p.in_jsx or (p.halted_at[0] if p.halted_at else p.kind) == "end":
        if not p.halted_at:
            p.halt()
        return False
    if p.halted_at:
        p.restore(p.halted_at)
        p.halted_at = None
    if p.start > p.quiet_until:
        pause = _find_pause(p.text, p.start)
        assert pause
        p.quiet_until = max(pause.end(), p.end)
    return True


def _at_body(p: Parser) -> bool:
    """Whether a `{` looks like the start of a block rather than of an object."""
    if p.kind != "{":
        return False
    ahead = p.peek()
    return ahead.on_new_line() or ahead.kind == "}" or ahead.peek().kind not in (":", ",", "}")


def _leaves_brackets(p: Parser, opener: int, closer: str, item_start: int) -> bool:
    """Whether the current token suggests that a parenthesis or square bracket was left open."""
    if p.kind == "invalid" and p.start == p.end:
        return True
    if p.kind in (")", "]"):
        return p.peek().kind not in (",", closer) or p.peek().on_new_line()
    if p.kind == ";":
        ahead = p.peek()
        return ahead.on_new_line() or _at_statement_keyword(ahead)
    if p.kind == "}" or not p.on_new_line():
        return p.kind == "}" or (p.kind == "if" and p.peek().kind == "(")
    # If the item starts below the opener's line, a token inside the brackets may be indented as little as the item.
    below_opener = p.source.line_of(item_start) > p.source.line_of(opener)
    least = min(indentation(p.source, opener) + 1, indentation(p.source, item_start) + (not below_opener))
    return _at_statement_keyword(p) or indentation(p.source, p.start) < least


def _at_statement_keyword(lexer: Lexer) -> bool:
    return lexer.kind in _STATEMENT_KEYWORDS or lexer.raw == "let"


def _at_next_statement(p: Parser, start: int) -> bool:
    if p.start <= start or p.kind not in _STATEMENT_STARTS:
        return False
    if p.on_new_line():
        is_outdented = indentation(p.source, p.start) <= indentation(p.source, start)
        return is_outdented or _at_statement_keyword(p) or p.text[p.last_end - 1] == ";"
    before = p.text[p.last_end - 1]
    if p.kind in _STATEMENT_KEYWORDS or (before == "}" and p.kind in ("function", "class", "name")):
        return before in ";})" or p.text.endswith("else", 0, p.last_end)
    return before == ";" and not p.text.startswith(("for ", "for("), start)


def _skip(p: Parser) -> ast.Node | None:
    """Get past at least one token. Return the expression that it began, if any."""
    start = p.start
    node = None
    if p.kind == "{":
        node = _skip_braces(p)
    elif p.kind in _ITEM_STARTS & EXPRESSION_STARTS or (p.kind == "/" and p.text[p.last_end - 1] in "(,=:[&|?!"):
        node = expressions.parse_assignment(p)
    if p.start == start and _wake(p):
        p.advance()
        return None
    return node


def _skip_braces(p: Parser) -> ast.Node:
    """Skip braces whose head is damaged. What they hold is uncertain, so errors in them are not reported."""
    count, outer = len(p.diagnostics), p.context
    node: ast.Node
    if p.text.endswith((")", "=>", "else", "try", "finally", "do", "catch"), 0, p.last_end) or _holds_statements(p):
        p.context = Context("function", outer.is_async, outer.is_generator, True, False, False, True, {})
        node = functions.parse_body(p, p.start, None, [], p.start)
    else:
        node = expressions.parse_unary(p)
    p.context = outer
    del p.diagnostics[count:]
    return node


def _holds_statements(p: Parser) -> bool:
    ahead = p.peek()
    is_made_up = p.start == p.end
    return is_made_up or _at_statement_keyword(ahead) or ahead.kind == "function" or ahead.peek().kind in (".", "=")


def _review_error(p: Parser, start: int) -> None:
    """Improve on the error that halted the statement at `start`, now that the whole of it is in view."""
    if not p.diagnostics or not p.halted_at:
        return
    error = p.diagnostics[-1]
    kind, _, _, error_start, _, last_end = p.halted_at
    if error.start != error_start or error.code != "unexpected-token":
        return
    if kind in (")", "]") and len(p.diagnostics) > 1 and p.diagnostics[-2].start >= start:
        p.diagnostics.pop()  # the earlier error has put the brackets out of step
    elif (
        last_end - start < 12
        and (word := p.text[start:last_end]).isalpha()
        and word not in (*_SUGGESTIONS, "get", "set")
    ):
        from difflib import get_close_matches

        for keyword in get_close_matches(word.lower(), _SUGGESTIONS, n=1, cutoff=0.65):
            error.message += f"; did you mean '{keyword}' instead of '{word}'?"
