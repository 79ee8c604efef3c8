"""TLS sessions over memory buffers, on Python's `ssl`. OpenSSL verifies the chain; `lib/` checks the host name."""

from __future__ import annotations

import hashlib
import os
import ssl
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

_RECORD_SIZE = 16 * 1024

# By OpenSSL's number.
_VERIFY_CODES = dict(
    enumerate(
        """UNABLE_TO_GET_ISSUER_CERT UNABLE_TO_GET_CRL UNABLE_TO_DECRYPT_CERT_SIGNATURE UNABLE_TO_DECRYPT_CRL_SIGNATURE
        UNABLE_TO_DECODE_ISSUER_PUBLIC_KEY CERT_SIGNATURE_FAILURE CRL_SIGNATURE_FAILURE CERT_NOT_YET_VALID
        CERT_HAS_EXPIRED CRL_NOT_YET_VALID CRL_HAS_EXPIRED ERROR_IN_CERT_NOT_BEFORE_FIELD ERROR_IN_CERT_NOT_AFTER_FIELD
        ERROR_IN_CRL_LAST_UPDATE_FIELD ERROR_IN_CRL_NEXT_UPDATE_FIELD OUT_OF_MEM DEPTH_ZERO_SELF_SIGNED_CERT
        SELF_SIGNED_CERT_IN_CHAIN UNABLE_TO_GET_ISSUER_CERT_LOCALLY UNABLE_TO_VERIFY_LEAF_SIGNATURE CERT_CHAIN_TOO_LONG
        CERT_REVOKED INVALID_CA PATH_LENGTH_EXCEEDED INVALID_PURPOSE CERT_UNTRUSTED CERT_REJECTED""".split(),  # noqa: SIM905
        start=2,
    )
)
_SHORT_NAMES = {
    "commonName": "CN",
    "countryName": "C",
    "localityName": "L",
    "organizationName": "O",
    "organizationalUnitName": "OU",
    "stateOrProvinceName": "ST",
}


class Settings(NamedTuple):
    is_server: bool
    verifies: bool
    ca: str | None  # PEM text, in place of the system's authorities
    cert: str | None
    key: str | None
    passphrase: str | None
    least_version: str
    greatest_version: str
    ciphers: str | None
    protocols: tuple[str, ...]  # for ALPN


@lru_cache(maxsize=32)
def context_for(settings: Settings, extra_authorities: str | None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER if settings.is_server else ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_REQUIRED if settings.verifies else ssl.CERT_NONE
    context.minimum_version = ssl.TLSVersion[settings.least_version.replace(".", "_")]
    context.maximum_version = ssl.TLSVersion[settings.greatest_version.replace(".", "_")]
    if settings.ciphers:
        context.set_ciphers(settings.ciphers)
    if settings.protocols:
        context.set_alpn_protocols(settings.protocols)
    if settings.verifies:
        _load_authorities(context, settings.ca, extra_authorities)
    if settings.cert and settings.key:
        with TemporaryDirectory() as folder:  # only its owner can enter it; `ssl` reads keys from files alone
            path = Path(folder, "identity.pem")
            path.write_bytes(f"{settings.key}\n{settings.cert}".encode())
            context.load_cert_chain(path, password=settings.passphrase or "")
    return context


def _load_authorities(context: ssl.SSLContext, given: str | None, extra_path: str | None) -> None:
    with suppress(OSError, ValueError):  # as in Node, what cannot be read adds no trust, and verification then fails
        if given is not None:
            return context.load_verify_locations(cadata=given.encode("ascii", "ignore").decode())
        context.load_default_certs()
        if extra_path:
            context.load_verify_locations(extra_path)


def new_context(settings: Settings) -> ssl.SSLContext:
    return context_for(settings, os.environ.get("NODE_EXTRA_CA_CERTS"))


def failure_of(error: ssl.SSLError | ValueError) -> tuple[str, str]:
    """Node's code, and a message."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return _VERIFY_CODES.get(error.verify_code, "UNSPECIFIED"), error.verify_message
    if reason := getattr(error, "reason", None):
        return f"ERR_SSL_{reason}", reason.lower().replace("_", " ")
    if isinstance(error, ssl.SSLError):
        return "ERR_OSSL_PEM_NO_START_LINE", "The key or certificate is not valid PEM, or the passphrase is wrong"
    return "ERR_INVALID_ARG_VALUE", str(error)


class Session:
    def __init__(self, settings: Settings, server_name: str | None) -> None:
        self._input, self._output = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = new_context(settings).wrap_bio(self._input, self._output, settings.is_server, server_name)
        self.is_established = False

    def receive(self, data: bytes) -> Iterator[tuple[Any, ...]]:
        """The events that bytes from the peer lead to. There may be output to send afterwards."""
        self._input.write(data)
        parts: list[bytes] = []
        last: tuple[Any, ...] | None = ("end",)
        try:
            if not self.is_established:
                self._tls.do_handshake()
                self.is_established = True
                yield "secure", self._facts()
            while part := self._tls.read(_RECORD_SIZE):
                parts.append(part)
        except ssl.SSLWantReadError:
            last = None
        except ssl.SSLZeroReturnError:
            pass
        except ssl.SSLError as error:
            last = "insecure", *failure_of(error)
        if parts:
            yield "data", b"".join(parts)
        if last is not None:
            yield last

    def take_output(self) -> bytes:
        return self._output.read()

    def encrypt(self, data: bytes) -> bytes:
        if data:
            self._tls.write(data)
        return self.take_output()

    def say_goodbye(self) -> bytes:
        with suppress(ssl.SSLError):  # it wants the peer's goodbye too, which may come much later
            self._tls.unwrap()
        return self.take_output()

    def _facts(self) -> dict[str, Any]:
        name, version, _ = self._tls.cipher() or ("", "", 0)
        return {
            "protocol": self._tls.version(),
            "alpnProtocol": self._tls.selected_alpn_protocol() or False,
            "cipher": {"name": name, "version": version},
            "certificate": self._certificate(),
        }

    def _certificate(self) -> dict[str, Any]:
        """`ssl` gives the fields only of one that it has verified."""
        raw = self._tls.getpeercert(binary_form=True)
        if raw is None:
            return {}
        fields: dict[str, Any] = self._tls.getpeercert() or {}
        names = [f"{kind}:{_quoted(name)}" for kind, name in fields.get("subjectAltName", ()) if isinstance(name, str)]
        facts: dict[str, Any] = {
            **{part: _distinguished_name(fields[part]) for part in ("subject", "issuer") if part in fields},
            "subjectaltname": ", ".join(names) or None,
            "valid_from": fields.get("notBefore"),
            "valid_to": fields.get("notAfter"),
            "serialNumber": fields.get("serialNumber"),
            "fingerprint": hashlib.sha1(raw).digest().hex(":").upper(),
            "fingerprint256": hashlib.sha256(raw).digest().hex(":").upper(),
            "raw": raw,
        }
        return {key: value for key, value in facts.items() if value is not None}


def _quoted(name: str) -> str:
    """A comma in a name must not pass for the start of another name."""
    return name.strip().replace(",", "\\u002c")


def _distinguished_name(parts: tuple[tuple[tuple[str, str], ...], ...]) -> dict[str, str]:
    return {_SHORT_NAMES.get(key, key): value for part in parts for key, value in part}
