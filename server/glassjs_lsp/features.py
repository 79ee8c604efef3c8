"""The standard requests: on a document's thread, each converts in, asks `glassjs.analysis`, and converts out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Final

from lsprotocol import types

from glassjs import analysis
from glassjs_lsp.documents import Query
from glassjs_lsp.markup import as_markdown, as_plain_text
from glassjs_lsp.protocol import invalid_params

ACTION_KIND: Final = "source.showBytecode"  # as a quick fix it would put a light bulb on every line

_MOST_EAGER_LENSES = 100  # a size takes compiling; in a larger file that waits until the lens is in view


def hover(query: Query, params: types.HoverParams) -> types.Hover | None:
    found = analysis.hover(query.shown, query.positions.offset(params.position))
    if found is None:
        return None
    if found.code and not query.settings.enabled["optimised"]:
        found.sentences.append([analysis.Piece("The optimiser is off.")])
    formats = query.settings.client("text_document.hover.content_format") or ()
    if types.MarkupKind.Markdown in formats[:1]:
        contents = types.MarkupContent(types.MarkupKind.Markdown, as_markdown(found))
    else:
        contents = types.MarkupContent(types.MarkupKind.PlainText, as_plain_text(found))
    return types.Hover(contents, query.positions.range(found.span))


def definition(query: Query, params: types.DefinitionParams) -> types.Location | None:
    span = analysis.definition(query.analysis, query.positions.offset(params.position))
    return _location(query, span) if span else None


def references(query: Query, params: types.ReferenceParams) -> list[types.Location]:
    found = analysis.occurrences(query.analysis, query.positions.offset(params.position))
    return [_location(query, each.span) for each in found if params.context.include_declaration or not each.declares]


def highlights(query: Query, params: types.DocumentHighlightParams) -> list[types.DocumentHighlight]:
    kinds = types.DocumentHighlightKind
    return [
        types.DocumentHighlight(query.positions.range(each.span), kinds.Write if each.writes else kinds.Read)
        for each in analysis.occurrences(query.analysis, query.positions.offset(params.position))
    ]


def _location(query: Query, span: analysis.Span) -> types.Location:
    return types.Location(query.snapshot.uri, query.positions.range(span))


def symbols(query: Query, params: types.DocumentSymbolParams) -> list[Any]:
    found = analysis.outline(query.analysis)
    if query.settings.client("text_document.document_symbol.hierarchical_document_symbol_support"):
        return [_nested_symbol(query, symbol) for symbol in found]
    return [*_flat_symbols(query, found, None)]


def _nested_symbol(query: Query, symbol: analysis.Symbol) -> dict[str, Any]:
    return {
        "name": symbol.name,
        "kind": types.SymbolKind[symbol.kind.title()],
        "range": query.positions.plain_range(symbol.span),
        "selectionRange": query.positions.plain_range(symbol.name_span),
        "children": [_nested_symbol(query, child) for child in symbol.children],
    }


def _flat_symbols(query: Query, found: list[analysis.Symbol], parent: str | None) -> Iterator[types.SymbolInformation]:
    for symbol in found:
        kind, location = types.SymbolKind[symbol.kind.title()], _location(query, symbol.span)
        yield types.SymbolInformation(location=location, name=symbol.name, kind=kind, container_name=parent)
        yield from _flat_symbols(query, symbol.children, symbol.name)


def code_lenses(query: Query, params: types.CodeLensParams) -> list[types.CodeLens]:
    functions, snapshot = analysis.written_functions(query.analysis), query.snapshot
    return [
        types.CodeLens(
            query.positions.range((info.start, info.start)),
            _size_command(query, info) if len(functions) <= _MOST_EAGER_LENSES else None,
            {"uri": snapshot.uri, "version": snapshot.version, "function": info.index},
        )
        for info in functions
    ]


def resolve_code_lens(query: Query, lens: types.CodeLens) -> types.CodeLens:
    data: Any = lens.data
    lens.command = _size_command(query, function_numbered(query.analysis, data.get("function")))
    return lens


def function_numbered(analysed: analysis.Analysis, index: object) -> analysis.FunctionInfo:
    if type(index) is not int or not 0 <= index < len(analysed.artifact.functions):
        raise invalid_params(f"There is no function {index!r}")
    return analysed.artifact.functions[index]


def _size_command(query: Query, info: analysis.FunctionInfo) -> types.Command:
    remark = "" if query.settings.enabled["optimised"] else " (optimiser off)"
    return _show_bytecode(query, analysis.size_of(query.shown, info.index) + remark, info.start)


def _show_bytecode(query: Query, title: str, offset: int) -> types.Command:
    arguments = [query.snapshot.uri, query.positions.plain_position(offset)]
    return types.Command(title=title, command=query.settings.show_bytecode_command, arguments=arguments)


def code_actions(query: Query, params: types.CodeActionParams) -> list[types.CodeAction | types.Command]:
    only = params.context.only
    if only and not any(kind in ("", "source", ACTION_KIND) for kind in only):
        return []
    command = _show_bytecode(query, "Show bytecode", query.positions.offset(params.range.start))
    if query.settings.client("text_document.code_action.code_action_literal_support"):
        return [types.CodeAction(command.title, ACTION_KIND, command=command)]
    return [command]


def inlay_hints(query: Query, params: types.InlayHintParams) -> list[types.InlayHint]:
    hints = analysis.location_hints(query.analysis, query.positions.span(params.range))
    return [types.InlayHint(query.positions.position(offset), label, padding_left=True) for offset, label in hints]


def inline_values(query: Query, params: types.InlineValueParams) -> list[types.InlineValueVariableLookup]:
    positions = query.positions
    stopped_at = positions.offset(params.context.stopped_location.start)
    variables = analysis.paused_variables(query.analysis, positions.span(params.range), stopped_at)
    return [types.InlineValueVariableLookup(positions.range(span), True, name) for span, name in variables]
