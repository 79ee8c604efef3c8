"""Digests, key derivation and secure random bytes, from Python's hashlib and the system."""

from __future__ import annotations

import hashlib
import hmac
import os
import re
from functools import cache
from typing import Any

from glassjs.host.node.binding import Binding, to_plain
from glassjs.host.node.buffer.objects import new_buffer
from glassjs.runtime.agent import reserve, running_agent
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value

_DIGESTS = (
    "blake2b512 blake2s256 md5 ripemd160 sha1 sha224 sha256 sha3-224 sha3-256 sha3-384 sha3-512 sha384 sha512 "
    "sha512-224 sha512-256 shake128 shake256 sm3"
)
_PYTHON_NAMES = {"blake2b512": "blake2b", "blake2s256": "blake2s", "shake128": "shake_128", "shake256": "shake_256"}
_OTHER_NAMES = {"ripemd": "ripemd160", "rmd160": "ripemd160", "ssl3-md5": "md5", "ssl3-sha1": "sha1"}
_SIGNATURE_DIGESTS = "md5 ripemd160 sha1 sha224 sha256 sha384 sha512 sm3"  # which go by a signature's name too
_SECONDS_PER_ROUND = 3e-7  # roughly, of PBKDF2, and for one of scrypt's blocks

api = Binding("crypto")
api.effect("randomBytes")(lambda count: os.urandom(count))
api.function("areEqual")(hmac.compare_digest)


@cache
def _digests() -> dict[str, str]:
    """Python's name for each of OpenSSL's, as far as this Python has the digest."""
    own = {name: _PYTHON_NAMES.get(name, name.replace("-", "_")) for name in _DIGESTS.split()}
    signatures = {f"RSA-{name.upper()}": name for name in _SIGNATURE_DIGESTS.split()}
    signatures |= {f"{name}WithRSAEncryption": name for name in _SIGNATURE_DIGESTS.split() if name != "ripemd160"}
    names = own | _OTHER_NAMES | signatures
    return {name: python for name, python in names.items() if python in hashlib.algorithms_available}


api.function("digestNames")(lambda: sorted(_digests()))


@api.function("findDigest")
def find_digest(name: str) -> tuple[str, int] | None:
    """Python's name, and the size in bytes, which is 0 for a digest of any length."""
    wanted = re.sub(r"^sha2?-(?=\d)", "sha", name.lower()).replace("/", "-").replace("shake-", "shake")
    found = next((python for each, python in _digests().items() if each.lower() == wanted), None)
    return None if found is None else (found, hashlib.new(found).digest_size)


class DigestState(JSObject):
    """It never changes, since a checkpoint cannot restore the inside of a hash: an update gives a new state."""

    __slots__ = ("digest",)

    def __init__(self, digest: Any) -> None:
        JSObject.__init__(self, None)
        self.digest = digest


@api.method("start", 2)
def start(fn: NativeFunction, this: Value, name: str, key: Value = None) -> Value:
    """With a key, an HMAC."""
    return DigestState(hashlib.new(name) if key is None else hmac.new(to_plain(key), digestmod=name))


@api.method("updated", 2)
def updated(fn: NativeFunction, this: Value, state: DigestState, data: Value) -> Value:
    digest = state.digest.copy()
    digest.update(to_plain(data))
    return DigestState(digest)


@api.method("finish", 2)
def finish(fn: NativeFunction, this: Value, state: DigestState, length: Value) -> Value:
    reserve(int(length))
    return new_buffer(fn.realm, state.digest.digest() if state.digest.digest_size else state.digest.digest(int(length)))


@api.function("pbkdf2")
def pbkdf2(name: str, password: bytes, salt: bytes, iterations: int, length: int) -> bytes:
    reserve(length)
    rounds = iterations * -(-length // hashlib.new(name).digest_size)
    running_agent().host.admit_unstoppable("pbkdf2", rounds * _SECONDS_PER_ROUND)
    return hashlib.pbkdf2_hmac(name, password, salt, iterations, length) if length else b""


@api.function("scrypt")
def scrypt(password: bytes, salt: bytes, length: int, cost: int, block: int, lanes: int, memory: int) -> bytes | None:
    """None if the parameters do not go together."""
    reserve(length + min(128 * block * (cost + lanes), memory))
    running_agent().host.admit_unstoppable("scrypt", (block * lanes * (cost + 4) + length / 32) * _SECONDS_PER_ROUND)
    try:
        limit = min(memory, 2**31 - 2)
        return hashlib.scrypt(password, salt=salt, n=cost, r=block, p=lanes, maxmem=limit, dklen=length or 1)[:length]
    except (ValueError, OverflowError):
        return None


@api.function("hkdf")
def hkdf(name: str, material: bytes, salt: bytes, info: bytes, length: int) -> bytes:
    """RFC 5869."""
    key, block, output = hmac.digest(salt, material, name), b"", b""
    while len(output) < length:
        block = hmac.digest(key, block + info + bytes([len(output) // len(key) + 1]), name)
        output += block
    return output[:length]
