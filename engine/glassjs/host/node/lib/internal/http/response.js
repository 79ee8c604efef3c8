// `ServerResponse`: the status line, and the interim responses that may come before it.
"use strict";

const { Buffer } = require("binding/buffer");
const { checkObject, codedError, invalidValue } = require("binding/errors");
const { STATUS_CODES, checkText, checkedPairsOf, fieldLines, pairsOf } = require("internal/http/fields");
const {
  CONNECTION_FIELDS,
  OutgoingMessage,
  STATE,
  emitClose,
  flush,
  headersSentError,
  sendRaw,
  storeHead,
} = require("internal/http/outgoing");
const { defineMembers, inherit } = require("internal/stream/base");

function ServerResponse(request, options) {
  OutgoingMessage.call(this, options);
  this.req = request;
  this.sendDate = true;
  this._hasBody = request.method !== "HEAD";
  this._sent100 = this._expect_continue = this.maxRequestsOnConnectionReached = false;
  this._keepAliveTimeout = this._maxRequestsPerSocket = 0;
  if (request.httpVersionMajor < 1 || request.httpVersionMinor < 1) {
    this.useChunkedEncodingByDefault = /\bchunked\b/i.test(request.headers.te);
    this.shouldKeepAlive = false;
  }
}

function closeResponse() {
  if (this._httpMessage) emitClose(this._httpMessage);
}

function sendInterim(response, status, lines, callback) {
  sendRaw(response, Buffer.from(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${lines}\r\n`, "latin1"), callback);
}

/** The pairs to send, or nothing if the fields have been merged into those that were set before. */
function mergeFields(response, fields) {
  if (Array.isArray(fields) && !Array.isArray(fields[0]) && fields.length % 2 !== 0)
    throw invalidValue("headers", fields);
  if (Object.keys(response[STATE].fields).length === 0) return checkedPairsOf(fields);
  const pairs = pairsOf(fields).filter(([name]) => name);
  if (Array.isArray(fields)) for (const [name] of pairs) response.removeHeader(name);
  for (const [name, value] of pairs) response[Array.isArray(fields) ? "appendHeader" : "setHeader"](name, value);
  return undefined;
}

inherit(ServerResponse, OutgoingMessage);
defineMembers(ServerResponse.prototype, {
  statusCode: 200,
  statusMessage: undefined,
  _willEmitClose: true,

  [CONNECTION_FIELDS](given) {
    if (given["content-length"] === undefined && !this.useChunkedEncodingByDefault) return null;
    if (this.maxRequestsOnConnectionReached) return "Connection: close\r\n";
    if (!this._keepAliveTimeout || given["keep-alive"] !== undefined) return "Connection: keep-alive\r\n";
    const most = this._maxRequestsPerSocket > 0 ? `, max=${this._maxRequestsPerSocket}` : "";
    return `Connection: keep-alive\r\nKeep-Alive: timeout=${Math.floor(this._keepAliveTimeout / 1000)}${most}\r\n`;
  },

  assignSocket(socket) {
    if (socket._httpMessage)
      throw codedError(Error, "ERR_HTTP_SOCKET_ASSIGNED", "ServerResponse has an already assigned socket");
    socket._httpMessage = this;
    socket.on("close", closeResponse);
    this.socket = socket;
    this.emit("socket", socket);
    flush(this);
  },

  detachSocket(socket) {
    socket.removeListener("close", closeResponse);
    socket._httpMessage = this.socket = null;
  },

  writeContinue(callback) {
    sendInterim(this, 100, "", callback);
    this._sent100 = true;
  },

  writeProcessing(callback) {
    sendInterim(this, 102, "", callback);
  },

  writeEarlyHints(hints, callback) {
    const { link, ...others } = checkObject("hints", hints);
    if (!link?.length) return;
    const pairs = checkedPairsOf({ Link: [link].flat().join(", "), ...others });
    sendInterim(this, 103, pairs.map(([name, value]) => fieldLines(name, value)).join(""), callback);
  },

  _implicitHeader() {
    this.writeHead(this.statusCode);
  },

  writeHead(givenStatus, reason, givenFields) {
    if (this._header) throw headersSentError("write");
    const status = givenStatus | 0;
    if (status < 100 || status > 999) {
      const shown = typeof givenStatus === "object" ? require("util").inspect(givenStatus) : givenStatus;
      throw codedError(RangeError, "ERR_HTTP_INVALID_STATUS_CODE", `Invalid status code: ${shown}`);
    }
    const fields = typeof reason === "string" ? givenFields : (givenFields ?? reason);
    this.statusMessage = typeof reason === "string" ? reason : this.statusMessage || STATUS_CODES[status] || "unknown";
    this.statusCode = status;
    const pairs = fields ? mergeFields(this, fields) : undefined;
    checkText(this.statusMessage, "statusMessage");
    if (status === 204 || status === 304 || status < 200) this._hasBody = false;
    if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false; // the body may or may not follow
    storeHead(this, `HTTP/1.1 ${status} ${this.statusMessage}\r\n`, pairs);
    return this;
  },
});
ServerResponse.prototype.writeHeader = ServerResponse.prototype.writeHead;

module.exports = { ServerResponse };
