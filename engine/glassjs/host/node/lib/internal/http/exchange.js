// A client's request while it has a socket: it reads the response, and then gives the socket back or closes it.
"use strict";

const { UNTIL_CLOSE } = require("binding/http");
const { getAsyncContext, nextTick, setAsyncContext } = require("binding/loop");
const { IncomingMessage, takeBody, takeEnd, takeHead } = require("internal/http/incoming");
const { drain, emitClose, flush } = require("internal/http/outgoing");
const { Parser } = require("internal/http/parser");
const { connectionReset } = require("internal/net/addresses");

class Exchange {
  #bytesRead; // by the socket, when the response was complete
  #isReleased = false;

  constructor(request, socket) {
    this.request = request;
    this.socket = socket;
    this.parser = new Parser(this, false, request.maxHeaderSize);
    const context = getAsyncContext(); // a socket from the pool has that of its first request
    const inContext = (method) => (value) => {
      setAsyncContext(context);
      method.call(this, value);
    };
    this.listeners = [
      ["data", inContext(this.#onData)],
      ["end", inContext(this.#onEnd)],
      ["close", inContext(this.#onClose)],
      ["error", inContext(this.#fail)],
      ["timeout", inContext(this.#onTimeout)],
      ["drain", () => drain(request)],
    ];
  }

  start() {
    const { request, socket } = this;
    request.socket = socket;
    socket._httpMessage = request;
    for (const pair of this.listeners) socket.on(pair[0], pair[1]);
    if (request.timeout !== undefined) socket.setTimeout?.(request.timeout);
    request.emit("socket", socket);
    flush(request);
  }

  #stopListening() {
    for (const pair of this.listeners) this.socket.removeListener(pair[0], pair[1]);
  }

  onHead(head) {
    const { request, socket } = this;
    const status = head.methodOrStatus;
    const response = takeHead(new IncomingMessage(socket), head, request);
    response.statusCode = status;
    response.statusMessage = head.targetOrReason;
    response.upgrade = request.method === "CONNECT" || (status === 101 && head.isUpgrade);
    if (response.upgrade) return this.#handOver(response);
    if (status >= 100 && status < 200 && status !== 101) return this.#inform(response);
    const hasBody = request.method !== "HEAD" && status !== 101 && status !== 204 && status !== 304;
    if (!hasBody) this.parser.skipBody();
    if (!head.keepsAlive || (hasBody && head.bodyLength === UNTIL_CLOSE) || status === 101)
      request.shouldKeepAlive = false;
    request.res = response;
    response.req = request;
    response.on("end", () => this.#onResponseEnd());
    if (request.aborted || !request.emit("response", response)) response._dump();
    return undefined;
  }

  #inform({ statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders }) {
    this.parser.skipBody();
    if (statusCode === 100) this.request.emit("continue");
    const information = {
      statusCode,
      statusMessage,
      httpVersion,
      httpVersionMajor,
      httpVersionMinor,
      headers,
      rawHeaders,
    };
    this.request.emit("information", information);
  }

  /** After an upgrade or CONNECT, the socket is the program's. */
  #handOver(response) {
    const { request, socket } = this;
    const [event, rest] = [request.method === "CONNECT" ? "connect" : "upgrade", this.parser.stop()];
    request.res = response;
    takeEnd(response);
    if (request.listenerCount(event) === 0) {
      socket.destroy();
      return;
    }
    this.#stopListening();
    socket.emit("agentRemove");
    socket._httpMessage = socket.readableFlowing = null;
    request.emit(event, response, socket, rest);
    emitClose(request);
  }

  onBody(bytes) {
    takeBody(this.request.res, bytes);
  }

  onComplete(trailers) {
    const { request } = this;
    if (request.res === null) return; // it was an interim response
    if (this.parser.stop().length > 0) request.shouldKeepAlive = false;
    this.#bytesRead = this.socket.bytesRead;
    this.socket.removeListener(...this.listeners.shift()); // to node-fetch, one for "data" means an unfinished body
    takeEnd(request.res, trailers);
    if (this.socket.isPaused()) this.socket.resume();
  }

  onFault(error) {
    this.socket.destroy();
    this.#fail(error);
  }

  #fail(error) {
    this.socket._hadError = true;
    this.parser.stop();
    this.request.emit("error", error);
  }

  #onData(chunk) {
    this.parser.feed(chunk);
  }

  #onTimeout() {
    this.request.emit("timeout");
    this.request.res?.emit("timeout");
  }

  #onEnd() {
    if (this.request.res === null && !this.socket._hadError) this.#fail(connectionReset("socket hang up"));
    this.parser.finish();
    this.socket.destroy();
  }

  #onClose() {
    const { request } = this;
    request.destroyed = true;
    this.parser.stop();
    if (request.res === null && !this.socket._hadError) this.#fail(connectionReset("socket hang up"));
    else if (request.res?.complete === false) request.res.destroy(connectionReset("aborted"));
    emitClose(request);
  }

  #onResponseEnd() {
    const { request, socket } = this;
    if (!request.shouldKeepAlive) {
      if (socket.writable && socket.destroySoon) socket.destroySoon();
      else if (socket.writable) socket.end();
    } else if (request.writableFinished) {
      this.#release();
    } else {
      request.once("finish", () => this.#release());
    }
  }

  #release() {
    const { request, socket } = this;
    if (this.#isReleased || socket.destroyed) return;
    this.#isReleased = request.destroyed = true;
    request.res.socket = null;
    nextTick(() => {
      this.#stopListening();
      emitClose(request);
      const hasStrayBytes = socket.bytesRead !== this.#bytesRead; // they must not pass for the next response
      if (hasStrayBytes || !socket.emit("free")) socket.destroy();
    });
  }
}

module.exports = { Exchange };
