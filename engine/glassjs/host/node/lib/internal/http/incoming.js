// `IncomingMessage`: a request that a server has got, or a response that a client has. Its body is a readable stream.
"use strict";

const { joinFields } = require("binding/http");
const { nextTick } = require("binding/loop");
const { pairsOf } = require("internal/http/fields");
const { defineMembers, inherit } = require("internal/stream/base");
const { Readable } = require("internal/stream/readable");

const HEADERS = Symbol("headers");
const TRAILERS = Symbol("trailers");

function IncomingMessage(socket) {
  Readable.call(this, socket ? { highWaterMark: socket.readableHighWaterMark } : undefined);
  this._readableState.readingMore = true; // nothing is read ahead until the program asks for the body
  this.socket = this.client = socket;
  this.httpVersionMajor = this.httpVersionMinor = this.httpVersion = null;
  this.complete = this.aborted = this.joinDuplicateHeaders = this._consuming = this._dumped = false;
  this.rawHeaders = [];
  this.rawTrailers = [];
  this.url = "";
  this.upgrade = this.method = this.statusCode = this.statusMessage = this[HEADERS] = this[TRAILERS] = null;
}

function distinct(fields) {
  const values = { __proto__: null };
  for (const [name, value] of pairsOf(fields)) (values[name.toLowerCase()] ??= []).push(value);
  return values;
}

inherit(IncomingMessage, Readable);
defineMembers(IncomingMessage.prototype, {
  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },
  get headers() {
    return (this[HEADERS] ??= joinFields(this.rawHeaders ?? [], Boolean(this.joinDuplicateHeaders)));
  },
  set headers(value) {
    this[HEADERS] = value;
  },
  get trailers() {
    return (this[TRAILERS] ??= joinFields(this.rawTrailers ?? [], Boolean(this.joinDuplicateHeaders)));
  },
  set trailers(value) {
    this[TRAILERS] = value;
  },
  get headersDistinct() {
    return distinct(this.rawHeaders);
  },
  get trailersDistinct() {
    return distinct(this.rawTrailers);
  },

  setTimeout(milliseconds, callback) {
    if (callback) this.on("timeout", callback);
    this.socket.setTimeout(milliseconds);
    return this;
  },

  _read() {
    if (!this._consuming) this._readableState.readingMore = false;
    this._consuming = true;
    if (!this.complete && this.socket?.readable) this.socket.resume();
  },

  /** A message that is cut short takes its connection with it. Its error is told only to a listener. */
  _destroy(error, callback) {
    const done = () => nextTick(() => callback(this.listenerCount("error") > 0 ? error : null));
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit("aborted");
    }
    if (this.aborted && this.socket?.destroyed === false) this.socket.once("close", done).destroy(error);
    else done();
  },

  /** Discards the body, so that the connection can go on to the next message. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners("data");
    this.resume();
  },
});

/** Fills in what requests and responses have in common. */
function takeHead(message, head, { joinDuplicateHeaders, maxHeadersCount }) {
  message.httpVersion = head.version;
  message.httpVersionMajor = +head.version[0];
  message.httpVersionMinor = +head.version[2];
  message.joinDuplicateHeaders = joinDuplicateHeaders;
  message.rawHeaders = maxHeadersCount > 0 ? head.fields.slice(0, 2 * maxHeadersCount) : head.fields;
  return message;
}

function takeBody(message, bytes) {
  if (!message._dumped && !message.push(bytes)) message.socket.pause();
}

function takeEnd(message, trailers) {
  message.complete = true;
  if (trailers?.length > 0) Object.assign(message, { rawTrailers: trailers, [TRAILERS]: null });
  message.push(null);
}

module.exports = { IncomingMessage, takeBody, takeEnd, takeHead };
