"""The options of Node's own command line that glassjs honours."""

from __future__ import annotations

from glassjs.syntax.source import SourceError

_LONG_NAMES = {"-e": "--eval", "-p": "--print", "-pe": "--print", "-r": "--require", "-v": "--version"}
_WITH_VALUE = "--eval", "--print", "--require", "--input-type"
_FLAGS = "--version", "--no-warnings", "--no-deprecation", "--enable-source-maps"  # source maps are always followed


def is_node_option(word: str) -> bool:
    return _LONG_NAMES.get(word, word).partition("=")[0] in _WITH_VALUE + _FLAGS


def take_options(words: list[str]) -> list[tuple[str, str]]:
    options = []
    while words and words[0].startswith("-") and words[0] != "-" and (word := words.pop(0)) != "--":
        name, has_value, value = _LONG_NAMES.get(word, word).partition("=")
        if not is_node_option(word):
            raise SourceError(f"Node's option {name} is not supported")
        if name in _WITH_VALUE and not has_value:
            if not words:
                raise SourceError(f"{word} requires an argument")
            value = words.pop(0)
        options.append((name, value))
    return options
