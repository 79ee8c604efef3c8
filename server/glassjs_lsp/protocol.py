"""pygls's protocol, made to answer every request, and never with a traceback."""

from __future__ import annotations

from concurrent.futures import Future
from typing import Any, Final

import attrs
from cattrs import transform_error
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol

LISTING: Final = "glassjs/listing"
CONTROL_FLOW: Final = "glassjs/controlFlow"
JIT_REPORT: Final = "glassjs/jitReport"
TESTS: Final = "glassjs/tests"

_ANSWERED: Final = object()


@attrs.define
class ExplorerParams:
    """Of all custom requests; docs/editors.md says which takes what."""

    text_document: types.TextDocumentIdentifier
    stage: str = "bytecode"
    optimised: bool | None = None
    goal: str | None = None
    position: types.Position | None = None
    function: int | None = None
    pass_name: str | None = None
    side: str | None = None
    report: str | None = None


@attrs.define
class _ExplorerRequest:
    id: int | str
    method: str
    params: ExplorerParams
    jsonrpc: str


def failure(message: str, code: int = types.LSPErrorCodes.RequestFailed) -> JsonRpcException:
    return JsonRpcException(message, code)


def invalid_params(message: str) -> JsonRpcException:
    return failure(message, types.ErrorCodes.InvalidParams)


class Protocol(LanguageServerProtocol):
    def get_message_type(self, method: str) -> type[Any] | None:
        return (
            _ExplorerRequest
            if method in (LISTING, CONTROL_FLOW, JIT_REPORT, TESTS)
            else super().get_message_type(method)
        )

    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls calls this for each object in a message, the message itself last."""
        if data.get("jsonrpc") != "2.0":
            return data
        try:
            if "method" in data:
                self._admit(data["method"])
            return super().structure_message(data)
        except JsonRpcException as error:
            if error.__cause__ is not None:
                error = invalid_params(f"Invalid parameters: {'; '.join(transform_error(error.__cause__))}")
            if "id" in data and "method" in data:
                self._refuse(data["id"], error.code, error.message)
            return _ANSWERED

    def _admit(self, method: object) -> None:
        if not isinstance(method, str):
            raise failure("A method must be a string", types.ErrorCodes.InvalidRequest)
        if method == types.EXIT:
            return
        if self._shutdown:
            raise failure("The server has been shut down", types.ErrorCodes.InvalidRequest)
        if self._workspace is None and method != types.INITIALIZE:
            raise failure("The first request must be 'initialize'", types.ErrorCodes.ServerNotInitialized)
        if self._workspace is not None and method == types.INITIALIZE:
            raise failure("The server is initialized already", types.ErrorCodes.InvalidRequest)
        if method != types.CANCEL_REQUEST:
            self._get_handler(method)

    def handle_message(self, message: Any) -> None:
        if hasattr(message, "jsonrpc"):
            super().handle_message(message)
        elif message is not _ANSWERED:
            identifier = message.get("id") if isinstance(message, dict) else None
            self._refuse(identifier, types.ErrorCodes.InvalidRequest, "This is not a JSON-RPC 2.0 message")

    def refuse_unreadable(self, error: Exception, source: object) -> None:
        self._refuse(None, types.ErrorCodes.ParseError, f"The message is not valid JSON: {error}")

    def _refuse(self, identifier: object, code: int, message: str) -> None:
        self._send_data({"jsonrpc": "2.0", "id": identifier, "error": {"code": code, "message": message}})

    def _send_handler_result(self, future: Future[Any], *, msg_id: int | str) -> None:
        self._request_futures.pop(msg_id, None)
        if future.cancelled():
            self._refuse(msg_id, types.LSPErrorCodes.RequestCancelled, "The request was cancelled")
        elif (error := future.exception()) is None:
            self._send_data({"jsonrpc": "2.0", "id": msg_id, "result": future.result()})
        elif isinstance(error, JsonRpcException):
            self._refuse(msg_id, error.code, error.message)
        else:
            self._refuse(msg_id, types.ErrorCodes.InternalError, f"A fault in glassjs: {error!r}")
