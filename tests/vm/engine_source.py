"""The engine's own source, for tests that hold its structure."""

import ast
from functools import cache
from pathlib import Path

import glassjs

ENGINE = Path(glassjs.__file__).parent


@cache
def trees():
    return {path: ast.parse(path.read_text("utf-8")) for path in sorted(ENGINE.rglob("*.py"))}


def is_within(path, *modules):
    """Whether a file is one of the modules, or lies in one that is a package."""
    return any(
        path == Path(each.__file__) or any(map(path.is_relative_to, getattr(each, "__path__", ()))) for each in modules
    )
