// `ClientRequest`: from a URL and options to a head, and to a socket from an agent.
"use strict";

const { Buffer } = require("binding/buffer");
const { checkNumber, checkString, codedError, invalidArgument } = require("binding/errors");
const { getAsyncContext, nextTick, setAsyncContext } = require("binding/loop");
const { abortErrorOf, checkSignal, whenAborted } = require("internal/abort");
const { Exchange } = require("internal/http/exchange");
const { checkedPairsOf, validateHeaderName } = require("internal/http/fields");
const { OutgoingMessage, STATE, emitClose, headersSentError, storeHead } = require("internal/http/outgoing");
const { parsingOptions } = require("internal/http/parser");
const { connectionReset } = require("internal/net/addresses");
const { defineMembers, inherit } = require("internal/stream/base");

const CONTEXT = Symbol("async context");
const WITHOUT_BODY = new Set(["GET", "HEAD", "DELETE", "OPTIONS", "TRACE", "CONNECT"]);

const isURL = (value) => Boolean(value?.href && value.protocol) && value.auth === undefined && value.path === undefined;

/** `(url, options, callback)`, of which each is optional, as `[options, callback]`. */
function requestArguments(values) {
  const callback = values.find((value) => typeof value === "function");
  const [first, second] = values.filter((value) => value !== callback);
  if (typeof first !== "string" && !isURL(first)) return [{ ...first }, callback];
  const { URL, urlToHttpOptions } = require("url");
  return [{ ...urlToHttpOptions(typeof first === "string" ? new URL(first) : first), ...second }, callback];
}

function agentFor(options, defaultAgent) {
  const { agent } = options;
  if (agent === false) return new defaultAgent.constructor();
  if (agent === undefined || agent === null)
    return typeof options.createConnection === "function" ? undefined : defaultAgent;
  if (typeof agent.addRequest === "function") return agent;
  throw invalidArgument("options.agent", "one of Agent-like Object, undefined, or false", agent);
}

function hostOf(options) {
  for (const name of ["hostname", "host"]) {
    const value = options[name] ?? "";
    if (typeof value !== "string")
      throw invalidArgument(`options.${name}`, "of type string or one of undefined or null", value);
    if (value) return value;
  }
  return "localhost";
}

function checkPath(path) {
  if (/[^!-\xff]/.test(path))
    throw codedError(TypeError, "ERR_UNESCAPED_CHARACTERS", "Request path contains unescaped characters");
  return path;
}

function setFields(request, options, defaultPort) {
  const { headers, host, port, auth } = options;
  if (Array.isArray(headers)) return storeHead(request, requestLine(request), checkedPairsOf(headers));
  for (const name of Object.keys(headers ?? {})) request.setHeader(name, headers[name]);
  if ((options.setHost ?? true) && !request.getHeader("host")) {
    const name = /^[^[].*:.*:|^::/.test(host) ? `[${host}]` : host;
    request.setHeader("Host", +port === defaultPort ? name : `${name}:${port}`);
  }
  if (auth && !request.getHeader("authorization"))
    request.setHeader("Authorization", `Basic ${Buffer.from(auth).toString("base64")}`);
  return request.getHeader("expect") && request._implicitHeader();
}

const requestLine = (request) => `${request.method} ${checkPath(request.path)} HTTP/1.1\r\n`;

function connectWithoutAgent(request, options) {
  let isDone = false;
  const created = (error, socket) => {
    if (!isDone) request.onSocket(socket, error);
    isDone = true;
  };
  try {
    const socket = options.createConnection({ ...options, path: options.socketPath }, created);
    if (socket) created(null, socket);
  } catch (error) {
    created(error);
  }
}

function ClientRequest(...values) {
  const [{ signal, ...options }, callback] = requestArguments(values);
  OutgoingMessage.call(this, options);
  const defaultAgent = options._defaultAgent ?? require("http").globalAgent;
  const agent = (this.agent = agentFor(options, defaultAgent));
  const expected = agent?.protocol || defaultAgent.protocol;
  this.path = checkPath(options.path || "/");
  this.protocol = options.protocol || defaultAgent.protocol;
  if (this.protocol !== expected) {
    throw codedError(
      TypeError,
      "ERR_INVALID_PROTOCOL",
      `Protocol "${this.protocol}" not supported. Expected "${expected}"`,
    );
  }
  const defaultPort = options.defaultPort || agent?.defaultPort;
  options.port ||= defaultPort || 80;
  this.host = options.host = hostOf(options);
  this.method = checkString("options.method", options.method ?? "") || "GET";
  validateHeaderName(this.method, "Method");
  this.method = this.method.toUpperCase();
  this.timeout = options.timeout === undefined ? undefined : checkNumber("timeout", options.timeout, 0);
  Object.assign(this, parsingOptions(options));
  this.useChunkedEncodingByDefault = !WITHOUT_BODY.has(this.method);
  this.shouldKeepAlive = agent !== undefined && (Boolean(agent.keepAlive) || Number.isFinite(agent.maxSockets));
  this.res = this.maxHeadersCount = null;
  this.aborted = this.reusedSocket = false;
  this[CONTEXT] = getAsyncContext();
  if (callback) this.once("response", callback);
  setFields(this, options, defaultPort);
  if (signal && checkSignal("options.signal", signal)) {
    const abort = () => this.destroy(abortErrorOf(signal));
    if (signal.aborted) abort();
    else this.once("close", whenAborted(signal, abort));
  }
  if (agent) agent.addRequest(this, options);
  else connectWithoutAgent(this, options);
}

/** The request has been destroyed before it had a socket, or none could be made. */
function giveUp(request, socket, failure) {
  const error = failure ?? request[STATE].errored ?? (request.aborted ? null : connectionReset("socket hang up"));
  request.destroyed = true;
  socket?.on("error", () => {}).destroy();
  if (error) request.emit("error", error);
  emitClose(request);
}

function whenConnected(request, action) {
  const act = (socket) => (socket.connecting ? socket.once("connect", () => action(socket)) : action(socket));
  if (request.socket) act(request.socket);
  else request.once("socket", act);
}

inherit(ClientRequest, OutgoingMessage);
defineMembers(ClientRequest.prototype, {
  _implicitHeader() {
    if (this._header) throw headersSentError("render");
    storeHead(this, requestLine(this));
  },

  onSocket(socket, error) {
    const outer = getAsyncContext();
    setAsyncContext(this[CONTEXT]);
    nextTick(() => (error || this.destroyed ? giveUp(this, socket, error) : new Exchange(this, socket).start()));
    setAsyncContext(outer);
  },

  abort() {
    if (!this.aborted) nextTick(() => this.emit("abort"));
    this.aborted = true;
    this.destroy();
  },

  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[STATE].errored = error;
    this.res?._dump();
    this.socket?.destroy(error);
    return this;
  },

  setTimeout(milliseconds, callback) {
    checkNumber("msecs", milliseconds, 0);
    if (this.res?.readableEnded) return this;
    if (callback) this.once("timeout", callback);
    whenConnected(this, (socket) => socket.setTimeout(milliseconds));
    return this;
  },

  clearTimeout(callback) {
    this.setTimeout(0, callback);
  },

  setNoDelay(enable) {
    whenConnected(this, (socket) => socket.setNoDelay(enable));
  },

  setSocketKeepAlive(enable, delay) {
    whenConnected(this, (socket) => socket.setKeepAlive(enable, delay));
  },
});

module.exports = { ClientRequest, requestArguments };
