"""`url.parse` and `url.resolve`, which are older than the URL Standard and accept nearly any text."""

from __future__ import annotations

import re
from typing import Any, TypeAlias
from urllib.parse import quote, unquote

from glassjs.host.node.binding import Binding

api = Binding("legacy_url")

Parts: TypeAlias = dict[str, Any]  # the fields of a `Url` that are not null

_SLASHED = "http:", "https:", "ftp:", "gopher:", "file:", "ws:", "wss:"  # a host follows `//`, and a path starts at `/`
_BLANKS = "".join(map(chr, range(0x21))) + "\xa0\ufeff"
_AUTHORITY = "slashes", "auth", "host", "port", "hostname"
_LONGEST_HOSTNAME = 255

api.function("isSlashed")(_SLASHED.__contains__)


@api.function("parse")
def parse(text: str, slashes_denote_host: bool) -> Parts | None:
    """None if the host is invalid."""
    head, *tail = re.split("([?#])", text.strip(_BLANKS), maxsplit=1)
    rest = head.replace("\\", "/") + "".join(tail)
    if not slashes_denote_host and "@" not in head and re.fullmatch(r"//?(?!/)[^\s#]*", rest):
        return _path_parts(rest)
    parts: Parts = {}
    if scheme := re.match("[a-zA-Z0-9.+-]+:", rest):
        parts["protocol"], rest = scheme[0].lower(), rest[scheme.end() :]
    if parts.get("protocol") == "javascript:":
        return parts | _path_parts(rest)
    if rest.startswith("//") and (scheme or slashes_denote_host or re.match("//[^@/]+@[^@/]", rest)):
        parts["slashes"], rest = True, rest[2:]
    if "slashes" in parts or (scheme and parts["protocol"] not in _SLASHED):
        after_host = _read_authority(rest, parts)
        if after_host is None:
            return None
        rest = after_host
    parts |= _path_parts(re.sub("[\t\n\r \"'<>\\\\^`{|}]", lambda found: f"%{ord(found[0]):02X}", rest))
    if parts.get("protocol") in _SLASHED and parts.get("hostname"):
        parts.setdefault("pathname", "/")
    return parts


def _path_parts(text: str) -> Parts:
    text, hash_mark, fragment = text.partition("#")
    path, question_mark, query = text.partition("?")
    parts = {"pathname": path, "search": question_mark + query, "hash": hash_mark + fragment}
    return {name: value for name, value in parts.items() if value}


def _read_authority(text: str, parts: Parts) -> str | None:
    """Adds its fields to the parts, and gives the text after it."""
    authority, *after = re.split("([/?#])", text, maxsplit=1)
    auth, at_sign, host = re.sub("[\t\n\r]", "", authority).rpartition("@")
    if at_sign:
        parts["auth"] = unquote(auth)
    host, *stray = re.split("([ \"%';<>\\\\^`{|}])", host, maxsplit=1)
    rest = "".join(stray + after)
    if port := re.search(r":([0-9]*)\Z", host):
        host = host[: port.start()]
        parts |= {"port": port[1]} if port[1] else {}
    is_address = host.startswith("[") and host.endswith("]")
    if ":" in host and not is_address:
        host, _, not_a_port = host.partition(":")
        rest = f"/:{not_a_port}{rest}"
    host = host.lower() if len(host) <= _LONGEST_HOSTNAME else ""
    if not host.isascii():
        from pywhatwgurl import domain_to_ascii

        host = domain_to_ascii(host) or "\0"
    if re.search(r"[\0\[\]]", host[1:-1] if is_address else host):
        return None
    parts["host"] = host + (f":{parts['port']}" if "port" in parts else "")
    parts["hostname"] = host[1:-1] if is_address else host
    return "/" + rest.removeprefix("/") if is_address else rest


@api.function("escapeAuth")
def escape_auth(text: str) -> str:
    return quote(text, safe="!'()*:")


@api.function("resolve")
def resolve(base: Parts, reference: Parts) -> Parts:
    """As in RFC 3986, section 5.2, but the base may be relative too."""
    base = {name: value for name, value in base.items() if value is not None and name != "hash"}
    reference = {name: value for name, value in reference.items() if value is not None}
    protocol = reference.get("protocol") or base.get("protocol")
    if protocol != base.get("protocol"):
        lacks_host = protocol in _SLASHED and protocol != "file:" and not reference.get("host")
        if not lacks_host:
            return reference
        parts = _host_and_path(reference.get("pathname", "").lstrip("/"))
        return reference | parts | {"slashes": True, "pathname": parts["pathname"] or "/"}
    if reference.get("slashes") and "protocol" not in reference:
        has_root = protocol in _SLASHED and reference.get("hostname")
        return {"protocol": protocol, **({"pathname": "/"} if has_root else {}), **reference}
    if protocol and protocol not in _SLASHED and not base.get("slashes") and "protocol" in reference:
        return reference
    if reference.get("host") or reference.get("slashes"):
        login = {"auth": base.get("auth")} if reference.get("host") == base.get("host") else {}
        return {**login, **reference, "pathname": _without_dots(reference.get("pathname", "")) or None}
    path = reference.get("pathname")
    if not path:
        return base | reference
    result = {**reference, **{name: base.get(name) for name in _AUTHORITY}, "protocol": protocol}
    if protocol and protocol not in _SLASHED:  # its host counts as the first name of its path
        merged = _merge(base.get("host", "") + base.get("pathname", ""), path)
        root = "/" if merged.startswith("/") else ""
        return result | _host_and_path(root + _without_dots("/" + merged.removeprefix("/"))[1:])
    merged = _merge(base.get("pathname", "/" if base.get("host") else ""), path)
    return result | {"pathname": merged if merged == ".." else _without_dots(merged) or None}


def _merge(base_path: str, path: str) -> str:
    return path if path.startswith("/") else base_path[: base_path.rfind("/") + 1] + path


def _host_and_path(text: str) -> Parts:
    host, slash, path = text.partition("/")
    return {"host": host, "hostname": host, "pathname": slash + path or None}


def _without_dots(path: str) -> str:
    """A relative path keeps the `..` that lead out of it."""
    root = "/" if path.startswith("/") else ""
    names = path.removeprefix("/").split("/")
    kept: list[str] = []
    for name in names:
        if name == ".." and kept and kept[-1] != "..":
            kept.pop()
        elif name != "." and not (name == ".." and root):
            kept.append(name)
    return root + "/".join([*kept, ""] if names[-1] in (".", "..") else kept)
