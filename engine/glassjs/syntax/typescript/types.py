"""Parses types and discards them."""

from __future__ import annotations

from glassjs.syntax.grammar import lists, objects, patterns
from glassjs.syntax.state import Parser
from glassjs.syntax.tokens import KEY_STARTS, PROPERTY_NAMES, words
from glassjs.syntax.typescript import signatures
from glassjs.syntax.typescript.attempts import attempt

_SINGLE_TOKENS = words("string number true false null void this const")
_TYPE_STARTS = _SINGLE_TOKENS | words("name typeof import ( [ { ` -")


def skip_annotation(p: Parser) -> None:
    if p.eat(":"):
        skip_type(p)


def read_annotation(p: Parser) -> str:
    """Skip a type annotation, and return the text of its type."""
    start = p.end
    skip_annotation(p)
    return p.text[start : p.last_end]


def skip_type(p: Parser, conditional: bool = True) -> None:
    """`conditional` is false after `extends`, where a `?` belongs to the type outside."""
    p.descend()
    while True:
        may_be_constraint = _skip_union(p)
        if p.kind != "extends" or p.on_new_line() or not (conditional or may_be_constraint):
            break
        p.advance()
        skip_type(p, conditional=False)
        if may_be_constraint and not (conditional and p.kind == "?"):
            break
        p.expect("?")
        skip_type(p)
        p.expect(":")
    p.depth -= 1


def skip_return_type(p: Parser) -> None:
    """A type, or a predicate such as `x is T` or `asserts x`."""
    if p.raw == "asserts" and (ahead := p.peek()).kind in ("name", "this") and not ahead.on_new_line():
        p.advance()
        if p.peek().raw != "is":
            return p.advance()
    if p.kind in ("name", "this") and (ahead := p.peek()).raw == "is" and not ahead.on_new_line():
        p.advance()
        p.advance()
    return skip_type(p)


def _skip_union(p: Parser) -> bool:
    """Return whether it ends in `infer T`, which may be followed by a constraint."""
    if p.kind in ("|", "&"):
        p.advance()
    is_infer = _skip_operand(p)
    while p.kind in ("|", "&"):
        p.advance()
        is_infer = _skip_operand(p)
    return is_infer


def _skip_operand(p: Parser) -> bool:
    while p.raw in ("keyof", "readonly", "unique") and p.peek().kind in _TYPE_STARTS:
        p.advance()
    if p.raw == "infer" and p.peek().kind == "name":
        p.advance()
        p.advance()
        return True
    if p.raw == "abstract" and p.peek().kind == "new":
        p.advance()
    if p.eat("new") or p.kind == "<":
        signatures.skip_parameters(p)
        _finish_function(p)
    else:
        _skip_primary(p)
    while p.kind == "[" and not p.on_new_line():
        lists.parse_list(p, "[", skip_type)
    return False


def _skip_primary(p: Parser) -> None:
    match p.kind:
        case "name":
            skip_reference(p)
        case "(":
            _skip_parenthesized_or_function(p)
        case "{":
            skip_members(p)
        case "[":
            lists.parse_list(p, "[", _skip_tuple_element)
        case "`":
            _skip_template(p)
        case "typeof" | "import":
            p.eat("typeof")
            skip_reference(p)
        case "-" if p.peek().kind == "number":
            p.advance()
            p.advance()
        case kind if kind in _SINGLE_TOKENS:
            p.advance()
        case _:
            p.unexpected("a type")


def skip_reference(p: Parser) -> None:
    """A dotted name or an `import("…")`, and its type arguments."""
    if p.eat("import"):
        lists.parse_list(p, "(", skip_type)
    else:
        _skip_word(p)
    while p.eat("."):
        _skip_word(p)
    if p.kind in ("<", "<<") and not p.on_new_line():
        skip_arguments(p)


def _skip_template(p: Parser) -> None:
    p.scan_template()
    while p.kind == "template":
        is_last = p.raw[-1] == "`"
        p.advance()
        if is_last:
            return
        skip_type(p)
        if p.kind == "}":
            p.scan_template()
    p.unexpected("'}'")


def _skip_word(p: Parser) -> None:
    if p.kind in PROPERTY_NAMES or p.kind == "private":
        p.advance()
    else:
        p.unexpected("a name")


def _skip_parenthesized_or_function(p: Parser) -> None:
    opener = p.open("(")
    if p.kind in (")", "...") or (p.kind in ("name", "this", "{", "[") and attempt(p, _skip_first_parameter)):
        while p.kind not in (")", "end"):
            if p.kind not in (":", "?", ","):
                p.eat("...")
                _skip_binding(p)
            p.eat("?")
            skip_annotation(p)
            if not p.eat(","):
                break
        p.close(")", opener)
        _finish_function(p)
    else:
        skip_type(p)
        p.close(")", opener)


def _skip_first_parameter(p: Parser) -> bool:
    _skip_binding(p)
    return p.kind in (":", "?", ",") or (p.kind == ")" and p.peek().kind == "=>")


def _skip_binding(p: Parser) -> None:
    was_ambient, p.ambient = p.ambient, True
    if not p.eat("this"):
        patterns.parse_binding(p)
    p.ambient = was_ambient


def _finish_function(p: Parser) -> None:
    p.expect("=>")
    skip_return_type(p)


def _skip_tuple_element(p: Parser) -> None:
    p.eat("...")
    ahead = p.peek()
    if p.kind in PROPERTY_NAMES and (ahead.kind == ":" or (ahead.kind == "?" and ahead.peek().kind == ":")):
        p.advance()
        p.eat("?")
        p.advance()
        p.eat("...")
    skip_type(p)
    p.eat("?")


def skip_arguments(p: Parser) -> bool:
    """`<A, B>`. Return whether its `>` was a whole token."""
    assert p.ts
    start = p.start
    _take_angle(p, "<")
    skip_type(p)
    while p.eat(",") and not p.kind.startswith(">"):
        skip_type(p)
    is_whole = p.kind == ">"
    _take_angle(p, ">")
    if p.halted_at:
        p.ts.not_type_arguments.add(start)
    return is_whole


def skip_parameters(p: Parser) -> None:
    """`<const T extends U = V>`, if it stands here."""
    if not p.eat("<"):
        return
    while not p.kind.startswith(">"):
        while p.raw in ("const", "in", "out") and p.peek().kind in ("name", "in"):
            p.advance()
        _skip_word(p)
        if p.eat("extends"):
            skip_type(p)
        if p.eat("="):
            skip_type(p)
        if not p.eat(","):
            break
    _take_angle(p, ">")


def _take_angle(p: Parser, angle: str) -> None:
    """Take an angle bracket, which the lexer may have joined to what follows, as in `A<B<C>>`."""
    if p.kind.startswith(angle):
        p.kind = p.raw = angle
        p.end = p.start + 1
    p.expect(angle)


def skip_members(p: Parser) -> None:
    """The body of an interface, an object type or a mapped type."""
    opener = p.open("{")
    while p.kind not in ("}", "end"):
        start = p.start
        _skip_member(p)
        if not p.eat(","):
            p.end_statement()
        if p.halted_at:
            from glassjs.syntax.recovery.resume import resume_members

            resume_members(p, start)
    p.close("}", opener)


def _skip_member(p: Parser) -> None:
    if p.kind in ("+", "-"):
        p.advance()
    while p.raw in ("readonly", "get", "set") and (ahead := p.peek()).kind in KEY_STARTS and not ahead.on_new_line():
        p.advance()
    if p.kind == "[":
        skip_bracketed_key(p)
    elif p.kind not in ("(", "<"):
        objects.parse_key(p)
    if p.kind in ("+", "-"):
        p.advance()
    p.eat("?")
    if p.kind in ("(", "<"):
        signatures.skip_parameters(p)
    if p.eat(":"):
        skip_return_type(p)


def skip_bracketed_key(p: Parser) -> None:
    """`[key: string]`, `[K in T as U]` or a computed key."""
    opener = p.open("[")
    if p.kind == "name" and p.peek().kind in (":", "in"):
        p.advance()
        p.advance()
        skip_type(p)
        if p.eat("as"):
            skip_type(p)
        p.eat(",")
    else:
        skip_type(p)  # a dotted name or a literal
    lists.close_group(p, "]", opener)
