"""`node:path`. Python's own differs in many details, such as `//`, a final slash and names that start with a dot."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable

from glassjs.host.errors import invalid_argument, string_argument
from glassjs.host.node.exports import Exports
from glassjs.host.node.host import finding, host_of
from glassjs.runtime.conversions import to_boolean, to_string
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value, flat, is_string
from glassjs.text import to_units

_DRIVE = re.compile(r"(?:[a-zA-Z]:|[\\/]{2}[^\\/]+[\\/]+[^\\/]+)?")  # a letter, or a host and its share
_DEVICE_OR_DRIVE = re.compile(r"[\\/]{2}[.?](?=[\\/]+[^\\/])|" + _DRIVE.pattern)  # `..` climbs up to a device's prefix
_COLON_AT_END_OF_NAME = re.compile(r":(?:[\\/]|\Z)")


class Style:
    """POSIX or Windows. A path is a drive (on Windows), a separator if it is absolute, and the rest."""

    def __init__(self, separator: str) -> None:
        self.separator = separator
        self.separators = "/" + separator
        self.is_windows = separator == "\\"

    def split(self, path: str, drives: re.Pattern[str] = _DRIVE) -> tuple[str, str, str]:
        found = drives.match(path) if self.is_windows else None
        drive, rest = (found[0], path[found.end() :]) if found else ("", path)
        is_absolute = rest.startswith((self.separator, "/"))
        return drive, rest[:is_absolute], rest[is_absolute:]

    def is_absolute(self, path: str) -> bool:
        drive, root, _ = self.split(path)
        return bool(root) or len(drive) > 2

    def canonical(self, path: str) -> tuple[str, list[str]]:
        """The start, and the names after it with `.` and `..` worked out."""
        drive, _, rest = self.split(path.replace("/", self.separator), _DEVICE_OR_DRIVE)
        is_absolute = self.is_absolute(path)
        names: list[str] = []
        for name in rest.split(self.separator):
            if name == ".." and names and names[-1] != "..":
                names.pop()
            elif name not in ("", ".") and not (name == ".." and is_absolute):
                names.append(name)
        return re.sub(r"(?<=[^\\])\\+", r"\\", drive) + self.separator * is_absolute, names

    def normalize(self, path: str) -> str:
        start, names = self.canonical(path)
        if not names and self.is_absolute(path):
            return start
        rest = (self.separator.join(names) or ".") + self.separator * path.endswith((self.separator, "/"))
        if self.is_windows and not start and (self.split(rest)[0] or _COLON_AT_END_OF_NAME.search(path)):
            return f".\\{rest}"  # a relative path must not come out as one with a drive
        return start + rest

    def join(self, *paths: str) -> str:
        first, *others = [path for path in paths if path] or ["."]
        joined = self.separator.join([first, *others])
        if not first.strip(self.separators):  # only the first can start a network path
            joined = self.separator + joined.lstrip(self.separators)
        return self.normalize(joined)

    def resolve(self, *paths: str) -> str:
        """The first is the working folder. The last drive counts, and paths on any other are passed over."""
        drive = next(filter(None, (self.split(path, _DEVICE_OR_DRIVE)[0] for path in reversed(paths))), "")
        tail = ""
        for path in paths:
            own_drive, _, rest = self.split(path, _DEVICE_OR_DRIVE)
            if own_drive.lower() in ("", drive.lower()):
                tail = f"{'' if self.is_absolute(path) else tail}{self.separator}{rest}"
        start, names = self.canonical(drive + self.separator + tail.lstrip(self.separators))
        return start + self.separator.join(names)

    def relative(self, here: str, origin: str, target: str) -> str:
        (start, names), (other_start, others) = (self.canonical(self.resolve(here, path)) for path in (origin, target))
        fold: Callable[[str], str] = str.lower if self.is_windows else str
        if fold(start) != fold(other_start):
            return self.resolve(here, target)
        shared = [*map(str.__eq__, map(fold, names), map(fold, others)), False].index(False)
        return self.separator.join([".."] * (len(names) - shared) + others[shared:])

    def parts(self, path: str) -> tuple[str, str, str]:
        """The root, the folder and the last name."""
        drive, root, rest = self.split(path)
        rest = rest.rstrip(self.separators)
        cut = max(rest.rfind("/"), rest.rfind(self.separator))
        return drive + root, drive + root + rest[: max(cut, 0)], rest[cut + 1 :]

    def dirname(self, path: str) -> str:
        folder = self.parts(path)[1]
        is_doubled = not self.is_windows and folder == "/" and path.startswith("//") and path.strip("/")
        return "//" if is_doubled else folder or "."

    def basename(self, path: str, suffix: str = "") -> str:
        name = self.parts(path)[2]
        if not name and len(drive := self.split(path)[0]) > 2:  # of a network path: the name of the share
            name = re.split(r"[\\/]", drive)[-1]
        return "" if path == suffix else name.removesuffix(suffix) or name

    def extname(self, path: str) -> str:
        return _extension(self.basename(path))

    def parse(self, path: str) -> dict[str, str]:
        root, folder, base = self.parts(path)
        extension = _extension(base)
        return {"root": root, "dir": folder, "base": base, "ext": extension, "name": base.removesuffix(extension)}

    def namespaced(self, here: str, path: str) -> str:
        """On Windows, the form that has no limit on its length."""
        if not self.is_windows or not path:
            return path
        resolved = self.resolve(here, path)
        if re.match(r"\\\\[^?.]", resolved):
            return "\\\\?\\UNC" + resolved[1:]
        return "\\\\?\\" + resolved if re.match(r"[a-zA-Z]:\\", resolved) else resolved if len(resolved) > 2 else path

    def matches_glob(self, path: Value, pattern: Value) -> bool:
        from glassjs.host.node.glob_matching import matches_glob

        slashed = string_argument("path", path).replace(self.separator, "/")
        return matches_glob(slashed, string_argument("pattern", pattern), sys.platform in ("win32", "darwin"))

    def format(self, parts: Value) -> str:
        if not isinstance(parts, JSObject):
            raise invalid_argument("pathObject", "of type object", parts)
        values = [parts.get(key) for key in ("root", "dir", "base", "ext", "name")]
        root, folder, base, extension, name = [to_string(value) if to_boolean(value) else "" for value in values]
        base = base or name + (extension and "." + extension.removeprefix("."))
        return root + base if folder in ("", root) else folder + self.separator + base


def _extension(name: str) -> str:
    return name[name.rfind(".") :] if name.rfind(".") > 0 and name != ".." else ""


def _working_folder(realm: Realm) -> str:
    return to_units(finding(realm, host_of(realm).files.working_folder))


def _declare(name: str, style: Style, delimiter: str) -> Exports:
    api = Exports(f"path.{name}")

    def method(key: str, length: int, action: Callable[..., Value], optional: int = 0) -> None:
        """The action gets the realm and strings: `length` of them, or with no length, all."""

        def call(fn: NativeFunction, this: Value, *given: Value) -> Value:
            values = [*given, *[None] * length][: length or len(given)]
            while len(values) > length - optional > 0 and values[-1] is None:
                values.pop()
            return action(fn.realm, *[string_argument("path", value) for value in values])

        api.method(key, length)(call)

    method("resolve", 0, lambda realm, *paths: style.resolve(_working_folder(realm), *paths))
    method("normalize", 1, lambda realm, path: style.normalize(path))
    method("isAbsolute", 1, lambda realm, path: style.is_absolute(path))
    method("join", 0, lambda realm, *paths: style.join(*paths))
    method("relative", 2, lambda realm, origin, target: style.relative(_working_folder(realm), origin, target))
    method("dirname", 1, lambda realm, path: style.dirname(path))
    method("basename", 2, lambda realm, *arguments: style.basename(*arguments), optional=1)
    method("extname", 1, lambda realm, path: style.extname(path))
    method("parse", 1, lambda realm, path: realm.new_object(style.parse(path)))
    api.method("format", 1)(lambda fn, this, parts=None, *_: style.format(parts))
    api.method("matchesGlob", 2)(lambda fn, this, path=None, pattern=None, *_: style.matches_glob(path, pattern))
    api.method("toNamespacedPath", 1)(
        lambda fn, this, path=None, *_: (
            style.namespaced(_working_folder(fn.realm), flat(path)) if is_string(path) else path
        )
    )
    api.alias("_makeLong", "toNamespacedPath")
    api.constant("sep", style.separator)
    api.constant("delimiter", delimiter)
    api.link("win32", "path.win32")
    api.link("posix", "path.posix")
    return api


posix = _declare("posix", Style("/"), ":")
win32 = _declare("win32", Style("\\"), ";")
native = win32 if os.name == "nt" else posix
