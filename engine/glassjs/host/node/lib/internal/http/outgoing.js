// `OutgoingMessage`: what a client's request and a server's response share. It frames the body, and holds what is
// written until it has a socket. Packages read and replace the members with an underscore, so those have Node's names.
"use strict";

const { Buffer } = require("binding/buffer");
const { checkString, codedError, invalidArgument } = require("binding/errors");
const { date, frame } = require("binding/http");
const { nextTick } = require("binding/loop");
const { checkedPairsOf, fieldLines, validateHeaderName, validateHeaderValue } = require("internal/http/fields");
const { Stream, defineMembers, getDefaultHighWaterMark, inherit } = require("internal/stream/base");
const errors = require("internal/stream/errors");

const STATE = Symbol("outgoing state");
const CONNECTION_FIELDS = Symbol("connection fields"); // the method that words them, if the program has set none

class OutgoingState {
  fields = { __proto__: null }; // `[name, value]`, by the name in lower case
  removed = { __proto__: null }; // the fields that must not be added by default
  uniqueNames = null; // of fields whose values go on one line
  corked = 0;
  needsDrain = false;
  bodySize = 0;
  errored = null;
}

function OutgoingMessage(options) {
  Stream.call(this);
  this[STATE] = new OutgoingState();
  this[STATE].highWaterMark = options?.highWaterMark ?? getDefaultHighWaterMark(false);
  this[STATE].rejectsBody = options?.rejectNonStandardBodyWrites;
  this[STATE].uniqueNames = options?.uniqueHeaders?.map((name) => name.toLowerCase()) ?? null;
  this.outputData = [];
  this.outputSize = 0;
  this.writable = this.shouldKeepAlive = this.useChunkedEncodingByDefault = this._hasBody = true;
  this.destroyed = this.finished = this.chunkedEncoding = this.sendDate = this.strictContentLength = false;
  this._last = this._headerSent = this._closed = false;
  this.socket = this._header = this._contentLength = null;
  this._trailer = "";
}

function headersSentError(verb) {
  return codedError(Error, "ERR_HTTP_HEADERS_SENT", `Cannot ${verb} headers after they are sent to the client`);
}

/** The field that says where the body ends, if the program has set none. */
function framingField(message, given) {
  const { removed } = message[STATE];
  if (given["content-length"] !== undefined || given["transfer-encoding"] !== undefined || !message._hasBody) return "";
  if (message.useChunkedEncodingByDefault) {
    if (message._contentLength !== null && given.trailer === undefined && !removed["content-length"]) {
      return `Content-Length: ${message._contentLength}\r\n`;
    }
    message.chunkedEncoding = !removed["transfer-encoding"];
    if (message.chunkedEncoding) return "Transfer-Encoding: chunked\r\n";
  }
  message._last = true;
  return "";
}

/** Fixes the head, which is sent with the first part of the body. The pairs have been checked. */
function storeHead(message, firstLine, pairs = Object.values(message[STATE].fields)) {
  const { removed, uniqueNames } = message[STATE];
  const given = { __proto__: null };
  let head = firstLine;
  for (let index = 0; index < pairs.length; index++) {
    const { 0: name, 1: value } = pairs[index];
    const key = name.toLowerCase();
    given[key] = value;
    head += fieldLines(name, uniqueNames?.includes(key) && Array.isArray(value) ? [value.join("; ")] : value);
  }
  if (given["content-length"] !== undefined) message._contentLength = +given["content-length"];
  if (given["transfer-encoding"] !== undefined)
    message.chunkedEncoding = /\bchunked\b/i.test(given["transfer-encoding"]);
  if (message.sendDate && given.date === undefined) head += `Date: ${date()}\r\n`;
  if (message.chunkedEncoding && (message.statusCode === 204 || message.statusCode === 304)) {
    message.chunkedEncoding = message.shouldKeepAlive = false;
  }
  if (given.connection !== undefined) {
    if (/\bclose\b/i.test(given.connection)) message._last = true;
    else message.shouldKeepAlive = true;
  } else if (removed.connection) {
    message._last = !message.shouldKeepAlive;
  } else {
    const fields = message.shouldKeepAlive ? message[CONNECTION_FIELDS](given) : null;
    message._last ||= fields === null;
    head += fields ?? "Connection: close\r\n";
  }
  head += framingField(message, given);
  if (given.trailer !== undefined && !message.chunkedEncoding) {
    throw codedError(Error, "ERR_HTTP_TRAILER_INVALID", "Trailers are invalid with this transfer encoding");
  }
  message._header = `${head}\r\n`;
  if (given.expect !== undefined) send(message);
}

/** Gives whether there is room for more. */
function sendRaw(message, bytes, callback) {
  const { socket } = message;
  if (socket?.destroyed) return false;
  if (socket?._httpMessage === message && socket.writable) {
    if (message.outputData.length > 0) writeHeld(message);
    return socket.write(bytes, callback);
  }
  message.outputData.push({ data: bytes, callback });
  message.outputSize += bytes.length;
  return message.outputSize < message[STATE].highWaterMark;
}

function send(message, body, after = "", callback = undefined) {
  const head = message._headerSent ? "" : `${message._header}`;
  message._headerSent = true;
  return sendRaw(message, frame(head, body, Boolean(message.chunkedEncoding), after), callback);
}

function writeHeld(message) {
  const { socket } = message;
  let hasRoom = true;
  socket.cork();
  for (const { data, callback } of message.outputData.splice(0)) hasRoom = socket.write(data, callback);
  message.outputSize = 0;
  socket.uncork();
  return hasRoom;
}

/** The message has got its socket. */
function flush(message) {
  if (!message.socket?.writable) return;
  for (let count = 0; count < message[STATE].corked; count++) message.socket.cork();
  const hasRoom = message.outputData.length === 0 || writeHeld(message);
  if (message.finished) message.emit("prefinish");
  else if (hasRoom) drain(message);
}

function drain(message) {
  if (!message?.[STATE]?.needsDrain || message.finished) return;
  message[STATE].needsDrain = false;
  message.emit("drain");
}

function emitClose(message) {
  if (message._closed) return;
  message.destroyed = message._closed = true;
  message.emit("close");
}

function bytesOf(chunk, encoding) {
  if (typeof chunk === "string") return Buffer.from(chunk, encoding === "buffer" ? undefined : encoding);
  if (chunk instanceof Uint8Array) return chunk;
  if (chunk === null) throw errors.nullValue();
  throw invalidArgument("chunk", "of type string or an instance of Buffer or Uint8Array", chunk);
}

function failLateWrite(message, error, callback) {
  const isTold = !message.destroyed;
  nextTick(() => {
    if (typeof callback === "function") callback(error);
    if (isTold && !message._closed) message.emit("error", error);
  });
}

/** Gives the bytes, unless this kind of message has no body. */
function admitBody(message, bytes, isLast) {
  const state = message[STATE];
  const size = (state.bodySize += bytes?.length ?? 0);
  const promised = message._contentLength;
  if (!message._hasBody) {
    if (!state.rejectsBody || bytes === undefined) return undefined;
    throw codedError(
      Error,
      "ERR_HTTP_BODY_NOT_ALLOWED",
      "Adding content for this request method or response status is not allowed.",
    );
  }
  if (
    message.strictContentLength &&
    promised !== null &&
    !message.chunkedEncoding &&
    (isLast ? size !== promised : size > promised)
  ) {
    const text =
      `Response body's content-length of ${size} byte(s) does not match ` +
      `the content-length of ${promised} byte(s) set in header`;
    throw codedError(Error, "ERR_HTTP_CONTENT_LENGTH_MISMATCH", text);
  }
  return bytes;
}

inherit(OutgoingMessage, Stream);
defineMembers(OutgoingMessage.prototype, {
  [CONNECTION_FIELDS]() {
    return "Connection: keep-alive\r\n";
  },

  setHeader(name, value) {
    if (this._header) throw headersSentError("set");
    validateHeaderName(name);
    validateHeaderValue(name, value);
    this[STATE].fields[name.toLowerCase()] = [name, value];
    return this;
  },

  setHeaders(headers) {
    if (this._header) throw headersSentError("set");
    if (typeof headers?.keys !== "function" || typeof headers.get !== "function") {
      throw invalidArgument("headers", "an instance of Headers or Map", headers);
    }
    for (const name of headers.keys())
      this.setHeader(name, (name === "set-cookie" && headers.getSetCookie?.()) || headers.get(name));
    return this;
  },

  appendHeader(name, value) {
    if (this._header) throw headersSentError("append");
    validateHeaderName(name);
    validateHeaderValue(name, value);
    const pair = this[STATE].fields[name.toLowerCase()];
    if (pair === undefined) return this.setHeader(name, value);
    pair[1] = [pair[1], value].flat();
    return this;
  },

  getHeader(name) {
    return this[STATE].fields[checkString("name", name).toLowerCase()]?.[1];
  },

  hasHeader(name) {
    return checkString("name", name).toLowerCase() in this[STATE].fields;
  },

  getHeaderNames() {
    return Object.keys(this[STATE].fields);
  },

  getRawHeaderNames() {
    return Object.values(this[STATE].fields).map((pair) => pair[0]);
  },

  getHeaders() {
    const headers = { __proto__: null };
    for (const key in this[STATE].fields) headers[key] = this[STATE].fields[key][1];
    return headers;
  },

  removeHeader(name) {
    const key = checkString("name", name).toLowerCase();
    if (this._header) throw headersSentError("remove");
    if (key === "date") this.sendDate = false;
    this[STATE].removed[key] = true;
    delete this[STATE].fields[key];
  },

  addTrailers(fields) {
    this._trailer = checkedPairsOf(fields, "Trailer name")
      .map(([name, value]) => fieldLines(name, value))
      .join("");
  },

  _implicitHeader() {
    throw errors.notImplemented("_implicitHeader()");
  },

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    send(this);
  },

  write(chunk, givenEncoding, givenCallback) {
    const isShort = typeof givenEncoding === "function";
    const callback = isShort ? givenEncoding : givenCallback;
    const bytes = bytesOf(chunk, isShort ? undefined : givenEncoding);
    if (this.finished || this.destroyed) {
      failLateWrite(this, this.finished ? errors.writeAfterEnd() : errors.destroyed("write"), callback);
      return false;
    }
    if (!this._header) this._implicitHeader();
    if (admitBody(this, bytes, false) === undefined) {
      if (typeof callback === "function") nextTick(callback);
      return true;
    }
    const { socket } = this;
    if (socket && !socket.writableCorked) {
      // the writes of one tick leave as one packet
      socket.cork();
      nextTick(() => socket.uncork());
    }
    const hasRoom = send(this, bytes, "", callback);
    this[STATE].needsDrain ||= !hasRoom;
    return hasRoom;
  },

  end(first, second, third) {
    const callback = typeof first === "function" ? first : typeof second === "function" ? second : third;
    const hasChunk = Boolean(first) && first !== callback;
    if (this.finished) {
      if (hasChunk) failLateWrite(this, errors.writeAfterEnd(), callback);
      else if (typeof callback === "function" && this.writableFinished) callback(errors.alreadyFinished("end"));
      else if (typeof callback === "function") this.on("finish", callback);
      return this;
    }
    const bytes = hasChunk ? bytesOf(first, second === callback ? undefined : second) : undefined;
    if (!this._header) {
      this._contentLength = bytes?.length ?? 0;
      this._implicitHeader();
    }
    const body = admitBody(this, bytes, true);
    const { socket } = this;
    if (typeof callback === "function") this.once("finish", callback);
    const after = this._hasBody && this.chunkedEncoding ? `0\r\n${this._trailer}\r\n` : "";
    send(this, body, after, () => this.socket?._hadError || this.emit("finish"));
    for (let count = socket?.writableCorked ?? 0; count > 0; count--) socket.uncork();
    this[STATE].corked = 0;
    this.finished = true;
    if (this.outputData.length === 0 && socket?._httpMessage === this) this.emit("prefinish");
    return this;
  },

  cork() {
    this[STATE].corked++;
    this.socket?.cork();
  },

  uncork() {
    if (this[STATE].corked === 0) return;
    this[STATE].corked--;
    this.socket?.uncork();
  },

  setTimeout(milliseconds, callback) {
    if (callback) this.on("timeout", callback);
    if (this.socket) this.socket.setTimeout(milliseconds);
    else this.once("socket", (socket) => socket.setTimeout(milliseconds));
    return this;
  },

  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[STATE].errored = error;
    if (this.socket) this.socket.destroy(error);
    else this.once("socket", (socket) => socket.destroy(error));
    return this;
  },

  pipe() {
    this.emit("error", errors.cannotPipe());
  },

  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },
  get _headers() {
    return this.getHeaders();
  },
  get headersSent() {
    return Boolean(this._header);
  },
  get closed() {
    return this._closed;
  },
  get errored() {
    return this[STATE].errored;
  },
  get writableEnded() {
    return this.finished;
  },
  get writableFinished() {
    return this.finished && this.writableLength === 0;
  },
  get writableLength() {
    return this.outputSize + (this.socket?.writableLength ?? 0);
  },
  get writableHighWaterMark() {
    return this.socket?.writableHighWaterMark ?? this[STATE].highWaterMark;
  },
  get writableCorked() {
    return this[STATE].corked;
  },
  get writableNeedDrain() {
    return !this.destroyed && !this.finished && this[STATE].needsDrain;
  },
  get writableObjectMode() {
    return false;
  },
});

module.exports = {
  CONNECTION_FIELDS,
  OutgoingMessage,
  STATE,
  drain,
  emitClose,
  flush,
  headersSentError,
  sendRaw,
  storeHead,
};
