"""What a parser holds as `ts`: the way to these modules, and what they remember."""

from __future__ import annotations

from glassjs.syntax import ast
from glassjs.syntax.state import Parser
from glassjs.syntax.tokens import PRECEDENCE
from glassjs.syntax.typescript import classes, declarations, expressions, modules, namespaces, signatures, types


class TypeScript:
    classes = classes
    declarations = declarations
    expressions = expressions
    modules = modules
    signatures = signatures
    types = types

    def __init__(self, p: Parser) -> None:
        p.precedence = PRECEDENCE | dict.fromkeys(("as", "satisfies"), PRECEDENCE["in"])
        p.suffix_starts |= {"!", "<", "<<"}
        p.ambient = p.source.name.endswith((".d.ts", ".d.mts", ".d.cts"))
        self.type_names: set[str] = set()  # declared at the top level, with no value at run time
        self.parameter_properties: set[ast.Node] = set()
        self.containers: list[namespaces.Container] = []  # every enum and namespace
        self.namespace: namespaces.Container | None = None  # the innermost one that is open
        self.members: dict[object, set[str]] = {}  # shared by the declarations that merge

        # Offsets of what has been tried. They keep the parser from trying the same thing over and over.
        self.failed_attempts: set[tuple[int, object]] = set()
        self.not_type_arguments: set[int] = set()
        self.doubtful_arrows: dict[int, int] = {}  # from a `=>` to the colon before its return type
        self.not_arrows: set[int] = set()
