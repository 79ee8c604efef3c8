"""The addresses of the network interfaces that are up, which Python's standard library cannot list."""

from __future__ import annotations

import ctypes
import socket
import sys
from collections.abc import Iterator
from ctypes import POINTER, Structure, c_char_p, c_uint8, c_uint32, c_void_p, string_at
from ipaddress import ip_address, ip_interface
from typing import Any


def _linked(pointer: Any) -> Iterator[Any]:
    while pointer:
        yield pointer.contents
        pointer = pointer.contents.next


def _family(socket_address: int) -> int:
    head = string_at(socket_address, 2)
    return head[1] if sys.platform == "darwin" else int.from_bytes(head, sys.byteorder)


def _address_bytes(socket_address: int, family: int) -> bytes:
    return string_at(socket_address + 4, 4) if family == socket.AF_INET else string_at(socket_address + 8, 16)


def _describe(socket_address: int, prefix: int, mac: bytes, is_internal: bool) -> dict[str, Any]:
    address = ip_address(_address_bytes(socket_address, _family(socket_address)))
    described = {
        "address": str(address),
        "netmask": str(ip_interface(f"{address}/{prefix}").netmask),
        "family": f"IPv{address.version}",
        "mac": mac[:6].ljust(6, b"\0").hex(":"),
        "internal": is_internal,
        "cidr": f"{address}/{prefix}",
    }
    if address.version == 6:
        described["scopeid"] = int.from_bytes(string_at(socket_address + 24, 4), sys.byteorder)
    return described


if sys.platform == "win32":
    _IS_UP, _LOOPBACK, _BUFFER_TOO_SMALL = 1, 24, 111

    class _Unicast(Structure):  # IP_ADAPTER_UNICAST_ADDRESS
        pass

    class _Adapter(Structure):  # IP_ADAPTER_ADDRESSES
        pass

    _Unicast._fields_ = (
        ("header", ctypes.c_uint64), ("next", POINTER(_Unicast)), ("address", c_void_p), ("size", ctypes.c_size_t),
        ("states", c_uint32 * 6), ("prefix", c_uint8),
    )  # fmt: skip
    _Adapter._fields_ = (
        ("header", ctypes.c_uint64), ("next", POINTER(_Adapter)), ("id", c_char_p), ("unicast", POINTER(_Unicast)),
        ("others", c_void_p * 5), ("name", ctypes.c_wchar_p), ("mac", c_uint8 * 8), ("sizes", c_uint32 * 3),
        ("kind", c_uint32), ("status", c_uint32),
    )  # fmt: skip

    def addresses() -> list[tuple[str, dict[str, Any]]]:
        """Each with the name of its interface."""
        size, status = c_uint32(1 << 15), _BUFFER_TOO_SMALL
        while status == _BUFFER_TOO_SMALL:
            buffer = ctypes.create_string_buffer(size.value)
            status = ctypes.windll.iphlpapi.GetAdaptersAddresses(0, 0, None, buffer, ctypes.byref(size))
        return [
            (adapter.name, _describe(each.address, each.prefix, bytes(adapter.mac), adapter.kind == _LOOPBACK))
            for adapter in _linked(None if status else ctypes.cast(buffer, POINTER(_Adapter)))
            if adapter.status == _IS_UP
            for each in _linked(adapter.unicast)
        ]

else:
    _UP_AND_RUNNING, _LOOPBACK = 0x41, 0x8
    _LINK_FAMILY = 18 if sys.platform == "darwin" else 17

    class _Entry(Structure):  # struct ifaddrs
        pass

    _Entry._fields_ = (
        ("next", POINTER(_Entry)), ("name", c_char_p), ("flags", c_uint32), ("address", c_void_p), ("mask", c_void_p),
    )  # fmt: skip

    def addresses() -> list[tuple[str, dict[str, Any]]]:
        """Each with the name of its interface."""
        library, first = ctypes.CDLL(None, use_errno=True), POINTER(_Entry)()
        if library.getifaddrs(ctypes.byref(first)):
            raise OSError(ctypes.get_errno(), "")
        try:
            up = [each for each in _linked(first) if each.address and each.flags & _UP_AND_RUNNING == _UP_AND_RUNNING]
            macs = {each.name: _mac(each.address) for each in up if _family(each.address) == _LINK_FAMILY}
            return [
                (each.name.decode(errors="replace"), _describe_entry(each, macs.get(each.name, b"")))
                for each in up
                if _family(each.address) in (socket.AF_INET, socket.AF_INET6)
            ]
        finally:
            library.freeifaddrs(first)

    def _describe_entry(entry: Any, mac: bytes) -> dict[str, Any]:
        prefix = int.from_bytes(_address_bytes(entry.mask, _family(entry.address)), "big").bit_count()
        return _describe(entry.address, prefix, mac, bool(entry.flags & _LOOPBACK))

    def _mac(link_address: int) -> bytes:
        if sys.platform == "darwin":  # in sockaddr_dl it follows the name
            name_size, size = string_at(link_address + 5, 2)
            return string_at(link_address + 8 + name_size, size)
        return string_at(link_address + 12, 6)
