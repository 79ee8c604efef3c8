// One connection of an HTTP server. Requests may come before earlier ones are answered; responses leave in their order.
"use strict";

const { codedError } = require("binding/errors");
const { nextTick } = require("binding/loop");
const { STATUS_CODES } = require("internal/http/fields");
const { takeBody, takeEnd, takeHead } = require("internal/http/incoming");
const { drain, emitClose } = require("internal/http/outgoing");
const { Parser } = require("internal/http/parser");
const { connectionReset } = require("internal/net/addresses");

const MOST_UNANSWERED = 32; // before the server stops reading requests
const KEEP_ALIVE_GRACE = 1000; // milliseconds past the time that clients are told, so that they close first
const FAULT_STATUS = { HPE_HEADER_OVERFLOW: 431, HPE_CHUNK_EXTENSIONS_OVERFLOW: 413, ERR_HTTP_REQUEST_TIMEOUT: 408 };

const ignore = () => {};

class Connection {
  #responses = []; // unfinished; the first has the socket
  #request = null; // whose body is being read
  #requestCount = 0;
  #waited = null; // for the current request, in milliseconds, as far as the server's checks have seen
  #isResting = false; // under the keep-alive timeout
  #hasFailed = false;

  /** `settings` has the server's classes and options, and the set of its `connections`. */
  constructor(server, settings, socket) {
    this.server = server;
    this.settings = settings;
    this.socket = socket;
    this.parser = new Parser(this, true, server.maxHeaderSize);
    this.listeners = Object.entries({
      data: (chunk) => this.#onData(chunk),
      end: () => this.#onEnd(),
      close: () => this.#onClose(),
      drain: () => this.#onDrain(),
      error: (error) => this.onFault(error),
      timeout: () => this.#onTimeout(),
    });
    socket.server = server;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    for (const [name, listener] of this.listeners) socket.on(name, listener);
    settings.connections.add(this);
  }

  get isIdle() {
    return this.#requestCount > 0 && this.parser.isIdle && this.#responses.every((response) => response.finished);
  }

  /** Called at each of the server's checks, so that a slow sender cannot hold a connection for ever. */
  checkProgress(interval) {
    if (this.parser.isIdle && this.#requestCount > 0) return;
    this.#waited = this.#waited === null ? 0 : this.#waited + interval;
    const { headersTimeout, requestTimeout } = this.server;
    const isPast = (limit) => limit > 0 && this.#waited >= limit;
    if (isPast(requestTimeout) || (this.#request === null && isPast(headersTimeout))) {
      this.onFault(codedError(Error, "ERR_HTTP_REQUEST_TIMEOUT", "Request timeout"));
    }
  }

  onHead(head) {
    const { server, settings, socket } = this;
    const request = takeHead(new settings.IncomingMessage(socket), head, server);
    request.method = head.methodOrStatus;
    request.url = head.targetOrReason;
    request.upgrade = head.isUpgrade && (request.method === "CONNECT" || server.listenerCount("upgrade") > 0);
    if (this.#isResting) socket.setTimeout(server.timeout || 0);
    this.#isResting = false;
    if (request.upgrade) return this.#handOver(request);
    this.#request = request;
    const response = new settings.ServerResponse(request, settings);
    response.shouldKeepAlive = head.keepsAlive;
    response._keepAliveTimeout = server.keepAliveTimeout;
    response._maxRequestsPerSocket = server.maxRequestsPerSocket;
    this.#requestCount++;
    if (this.#responses.push(response) === 1) response.assignSocket(socket);
    response.on("finish", () => this.#onFinish(request, response));
    return this.#dispatch(request, response);
  }

  #dispatch(request, response) {
    const { server } = this;
    if (request.httpVersion !== "1.1") return server.emit("request", request, response);
    const { host, expect } = request.headers;
    const most = server.maxRequestsPerSocket || Infinity;
    response.maxRequestsOnConnectionReached = this.#requestCount >= most;
    if (host === undefined && server.requireHostHeader) return response.writeHead(400, ["Connection", "close"]).end();
    if (this.#requestCount > most) {
      server.emit("dropRequest", request, this.socket);
      return response.writeHead(503).end();
    }
    if (expect !== undefined) {
      if (!/\b100-continue\b/i.test(expect))
        return server.emit("checkExpectation", request, response) || response.writeHead(417).end();
      response._expect_continue = true;
      if (server.emit("checkContinue", request, response)) return true;
      response.writeContinue();
    }
    return server.emit("request", request, response);
  }

  /** After an upgrade or CONNECT, the socket is the program's. */
  #handOver(request) {
    const { socket } = this;
    for (const [name, listener] of this.listeners) socket.removeListener(name, listener);
    this.settings.connections.delete(this);
    takeEnd(request);
    socket.readableFlowing = null;
    if (!this.server.emit(request.method === "CONNECT" ? "connect" : "upgrade", request, socket, this.parser.stop()))
      socket.destroy();
  }

  onBody(bytes) {
    takeBody(this.#request, bytes);
  }

  onComplete(trailers) {
    const request = this.#request;
    this.#request = this.#waited = null;
    takeEnd(request, trailers);
    this.#regulate();
  }

  onFault(error) {
    const { socket } = this;
    if (this.#hasFailed) return;
    this.#hasFailed = true;
    this.parser.stop();
    socket.on("error", ignore);
    if (this.server.emit("clientError", error, socket)) return;
    if (socket.writable && !socket._httpMessage?._headerSent) {
      const status = FAULT_STATUS[error.code] ?? 400;
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy(error);
  }

  /** Between requests, reading waits for a client that does not take its responses. */
  #regulate() {
    if (this.#request !== null) return;
    if (this.#responses.length > MOST_UNANSWERED) this.socket.pause();
    else if (this.socket.isPaused()) this.socket.resume();
  }

  #onFinish(request, response) {
    const { server, socket } = this;
    if (this.#responses[0] !== response) return;
    this.#responses.shift();
    if (!request._consuming) request._dump();
    response.detachSocket(socket);
    nextTick(emitClose, response);
    if (response._last) {
      if (socket.destroySoon) socket.destroySoon();
      else socket.end();
      return;
    }
    if (this.#responses.length > 0) {
      this.#responses[0].assignSocket(socket);
    } else if (server.keepAliveTimeout && socket.setTimeout) {
      socket.setTimeout(server.keepAliveTimeout + KEEP_ALIVE_GRACE);
      this.#isResting = true;
    }
    this.#regulate();
  }

  #onData(chunk) {
    if (typeof chunk !== "string") return this.parser.feed(chunk);
    return this.onFault(
      codedError(
        Error,
        "ERR_HTTP_SOCKET_ENCODING",
        "Changing the socket encoding is not allowed per RFC7230 Section 3.",
      ),
    );
  }

  #onDrain() {
    drain(this.socket._httpMessage);
  }

  #onEnd() {
    const error = this.parser.finish();
    if (error) this.onFault(error);
    else if (this.server.httpAllowHalfOpen && this.#responses.length > 0) this.#responses.at(-1)._last = true;
    else this.socket.end();
  }

  #onClose() {
    this.parser.stop();
    this.settings.connections.delete(this);
    for (const response of this.#responses.splice(0)) {
      response.req.destroy(connectionReset("aborted"));
      if (response.socket === null) nextTick(emitClose, response);
    }
    this.#request?.destroy(connectionReset("aborted"));
  }

  #onTimeout() {
    const { socket } = this;
    const emitters = [this.#request, socket._httpMessage, this.server];
    if (!emitters.map((emitter) => emitter?.emit("timeout", socket)).includes(true)) socket.destroy();
  }
}

module.exports = { Connection };
