"""The parser's `ts` object: the TypeScript hooks that the grammar calls, and their state."""

from __future__ import annotations

from glassjs.syntax import ast
from glassjs.syntax.file_types import is_declaration_file
from glassjs.syntax.state import Parser
from glassjs.syntax.tokens import PRECEDENCE
from glassjs.syntax.typescript import classes, declarations, expressions, modules, namespaces, signatures, types


class TypeScript:
    finish_class = staticmethod(classes.finish_class)
    skip_field_type = staticmethod(classes.skip_field_type)
    parse_modifiers = staticmethod(classes.parse_modifiers)
    skip_heritage = staticmethod(classes.skip_heritage)
    skip_index_signature = staticmethod(classes.skip_index_signature)
    skip_class_prefixes = staticmethod(classes.skip_prefixes)
    parse_declaration = staticmethod(declarations.parse_declaration)
    parse_angled = staticmethod(expressions.parse_angled)
    parse_consequent = staticmethod(expressions.parse_consequent)
    parse_item = staticmethod(expressions.parse_item)
    skip_arrow_return_type = staticmethod(expressions.skip_arrow_return_type)
    skip_async_type_parameters = staticmethod(expressions.skip_async_type_parameters)
    skip_suffix = staticmethod(expressions.skip_suffix)
    finish_program = staticmethod(modules.finish_program)
    skip_type_specifier = staticmethod(modules.skip_type_specifier)
    lacks_body = staticmethod(signatures.lacks_body)
    parse_signature = staticmethod(signatures.parse_signature)
    skip_annotation = staticmethod(types.skip_annotation)
    skip_type_arguments = staticmethod(types.skip_arguments)
    skip_type_parameters = staticmethod(types.skip_parameters)
    skip_type = staticmethod(types.skip_type)

    def __init__(self, p: Parser) -> None:
        p.precedence = PRECEDENCE | dict.fromkeys(("as", "satisfies"), PRECEDENCE["in"])
        p.suffix_starts |= {"!", "<", "<<"}
        p.ambient = is_declaration_file(p.source.name)
        self.type_names: set[str] = set()  # declared at the top level, with no value at run time
        self.parameter_properties: set[ast.Node] = set()
        self.containers: list[namespaces.Container] = []  # every enum and namespace
        self.namespace: namespaces.Container | None = None  # the innermost one that is open
        self.members: dict[object, set[str]] = {}  # shared by the declarations that merge
        self.import_aliases: dict[ast.Node, str] = {}  # each `import x = …`, which is dropped if `x` is no value
        self.export_assignment: ast.Node | None = None  # `export = …`
        self.const_enums: set[ast.Node] = set()
        self.ambient_enums: set[ast.Node] = set()  # those with `declare`, which may be used above their declaration

        # For legacy decorators. A type is kept as its text.
        self.signatures: dict[int, signatures.Signature] = {}  # by the start of the function's body
        self.field_types: dict[ast.Node, str] = {}  # by the field's key
        self.aliases: dict[str, str] = {}
        self.type_lookups: list[tuple[ast.Function, str]] = []  # the arrows that look a dotted name up for metadata

        # Memoised offsets of speculative parses, which keep the parser from trying the same thing over and over.
        self.failed_attempts: set[tuple[int, object]] = set()
        self.not_type_arguments: set[int] = set()
        self.doubtful_arrows: dict[int, int] = {}  # from a `=>` to the colon before its return type
        self.not_arrows: set[int] = set()
