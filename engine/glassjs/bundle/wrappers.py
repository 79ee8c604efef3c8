"""A .gjb file wrapped up in Python: as a module to import, or with the whole engine as an executable."""

from __future__ import annotations

import io
import zipfile
from base64 import encodebytes
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import BinaryIO

# The program enters as Base64 and nothing else of it does, not even its name, so none of it can become Python.
_MODULE = '''\
"""A JavaScript program, compiled by `glassjs compile --py`. It needs the glassjs package."""

import base64
import sys

import glassjs

_DATA = base64.b64decode(
    """
{data}"""
)

program = glassjs.load(_DATA)


def run(context=None):
    """Run it in that `glassjs.Context`, or in a new one, and give its exports; or of a classic script, its value."""
    return (glassjs.Context() if context is None else context).run(program)


if __name__ == "__main__":
    from glassjs.cli.launch import launch

    sys.exit(launch(_DATA, __file__))
'''

_MAIN = """\
import os
import sys

if sys.version_info < (3, 11):
    sys.exit("This program needs Python 3.11 or later")

from glassjs.cli.launch import launch

archive = os.path.dirname(__file__)
sys.exit(launch(__loader__.get_data(os.path.join(archive, "program.gjb")), archive))
"""
_INTERPRETER = b"#!/usr/bin/env python3\n"
_RUNTIME_PACKAGES = "idna", "pywhatwgurl", "tzdata", "tzlocal"
_LOCALE_SENSITIVE_NAMES = b"Intl", b"toLocale", b"localeCompare"
_INSTALLERS_NOTES = "RECORD", "INSTALLER", "REQUESTED", "direct_url.json"


def python_module(program: bytes) -> bytes:
    return _MODULE.format(data=encodebytes(program).decode()).encode()


def is_python_module(file: BinaryIO) -> bool:
    first_line = _MODULE.partition("\n")[0].encode()
    return file.read(len(first_line)) == first_line


def is_executable(file: BinaryIO) -> bool:
    if file.read(len(_INTERPRETER)) != _INTERPRETER:
        return False
    try:
        with zipfile.ZipFile(file) as archive:
            return "program.gjb" in archive.namelist()
    except zipfile.BadZipFile:
        return False


def executable(program: bytes) -> bytes:
    """A zip archive, which Python runs as it is."""
    files = {"__main__.py": _MAIN.encode(), "program.gjb": program}
    files.update((name, path.read_bytes()) for name, path in sorted(_runtime_files()))
    needs_locales = any(name in program for name in _LOCALE_SENSITIVE_NAMES)
    files.update(_locale_files(needs_locales))
    if not needs_locales:
        del files["glassjs/builtins/intl/dictionaries.zip"]
    output = io.BytesIO()
    output.write(_INTERPRETER)
    with zipfile.ZipFile(output, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # dated 1980, so that the bytes do not depend on the day
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def _runtime_files() -> Iterator[tuple[str, Path]]:
    """The engine, and the packages that it imports while a program runs, with their licences."""
    engine = Path(__file__).parents[1]
    for path in (*engine.rglob("*.py"), *engine.rglob("*.js"), *engine.rglob("*.txt"), *engine.rglob("*.zip")):
        yield path.relative_to(engine.parent).as_posix(), path
    for package in _RUNTIME_PACKAGES:
        for file in metadata.files(package) or ():
            if file.suffix != ".pyc" and file.name not in _INSTALLERS_NOTES:
                yield file.as_posix(), Path(file.locate())


def _locale_files(is_needed: bool) -> Iterator[tuple[str, bytes]]:
    """Babel's data. It is large, so a program that names nothing locale-sensitive gets only English."""
    for file in sorted(metadata.files("babel") or ()):
        is_english = file.stem in ("root", "en", "en_US", "global")
        is_data = file.suffix == ".dat" and (is_needed or is_english)
        if is_data or file.name.startswith("LICENSE") or file.as_posix() == "babel/__init__.py":
            yield file.as_posix(), file.read_binary()
