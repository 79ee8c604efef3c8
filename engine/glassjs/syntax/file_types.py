"""What the extension of a file says about its code. Capitals in an extension make no difference."""

from __future__ import annotations

import os

TYPESCRIPT_EXTENSIONS = ".ts", ".tsx", ".mts", ".cts"
SOURCE_EXTENSIONS = ".js", ".jsx", ".mjs", ".cjs", *TYPESCRIPT_EXTENSIONS


def extension_of(name: str) -> str:
    return os.path.splitext(name)[1].lower()


def is_source_file(name: str) -> bool:
    return extension_of(name) in SOURCE_EXTENSIONS


def is_typescript_file(name: str) -> bool:
    return extension_of(name) in TYPESCRIPT_EXTENSIONS


def is_declaration_file(name: str) -> bool:
    return name.lower().endswith((".d.ts", ".d.mts", ".d.cts"))


def is_transpiled_file(name: str) -> bool:
    """Whether it is written for tsc or a bundler, whose rules for modules are looser than Node's."""
    return is_typescript_file(name) or extension_of(name) == ".jsx"
