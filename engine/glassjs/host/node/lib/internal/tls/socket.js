// `TLSSocket`: a socket that shakes hands first. Nothing is written to a server until it has been verified.
"use strict";

const { Buffer } = require("binding/buffer");
const { checkFunction, checkString, invalidValue, notSupported } = require("binding/errors");
const { nextTick } = require("binding/loop");
const binding = require("binding/tls");
const { connectionReset, isIP, normalizeArguments } = require("internal/net/addresses");
const { ON_EVENT } = require("internal/net/handle");
const { ON_CONNECTED, STATE, Socket, attach, open } = require("internal/net/socket");
const { defineMembers, inherit } = require("internal/stream/base");
const { contextOf, tlsError } = require("internal/tls/context");

const TLS = Symbol("TLS state");
const OVER_A_STREAM = "TLS over a stream other than a net.Socket";

const canWrap = (stream) => stream instanceof Socket && !stream.encrypted;

function TLSSocket(plain, options = {}) {
  const isServer = Boolean(options.isServer);
  const verifies = isServer ? Boolean(options.requestCert) : options.rejectUnauthorized !== false;
  if (isServer && verifies && options.rejectUnauthorized === false) {
    throw notSupported("the option 'requestCert' with 'rejectUnauthorized: false'");
  }
  const settings = contextOf(options).settings(isServer, verifies, options.ALPNProtocols);
  if (options.servername && checkString("options.servername", options.servername).includes("\0")) {
    throw invalidValue("options.servername", options.servername, "must be a string without null bytes");
  }
  Socket.call(this, { ...options, allowHalfOpen: plain ? plain.allowHalfOpen : options.allowHalfOpen });
  this[TLS] = { options, isServer, verifies, settings, facts: null };
  this.encrypted = true;
  this.authorized = false;
  this.authorizationError = this.alpnProtocol = null;
  this.servername = options.servername || false;
  if (plain && canWrap(plain)) wrap(this, plain);
  else if (plain) refuseWhenUsed(this, plain);
}

/** Packages make such a socket as they load, only to look at its handle. */
function refuseWhenUsed(socket, stream) {
  const refuse = () => socket.destroy(notSupported(OVER_A_STREAM));
  socket._handle = { _parentWrap: stream, close: nextTick };
  socket._read = socket._write = socket._writev = socket._final = refuse;
  socket.on("newListener", (name) => String(name).startsWith("secure") && refuse());
}

function wrap(socket, plain) {
  socket.connecting = true;
  plain.on("error", (error) => socket.destroy(error)).on("close", () => socket.destroy());
  socket.on("close", () => plain.destroy());
  if (plain.destroyed) nextTick(() => socket.destroy());
  else if (plain.pending) plain.once("connect", () => takeOver(socket, plain));
  else if (plain.writableLength > 0) plain.write("", () => takeOver(socket, plain));
  else takeOver(socket, plain);
}

function takeOver(socket, plain) {
  const handle = plain._handle;
  if (socket.destroyed || !handle) return;
  plain._handle = null;
  plain[STATE].isOpen = socket.connecting = false;
  plain.setTimeout(0);
  socket._host = plain._host;
  handle.setBusy(true);
  attach(socket, handle, plain[STATE].peer);
  if (plain.readableLength > 0 && !socket.destroyed) binding.feed(handle.number, Buffer.from(plain.read()));
}

function identityError(socket) {
  const { options, facts } = socket[TLS];
  const check = options.checkServerIdentity ?? require("tls").checkServerIdentity;
  return check(options.servername || options.host || socket._host || "localhost", facts.certificate);
}

function finishHandshake(socket, facts) {
  const { isServer, verifies } = Object.assign(socket[TLS], { facts });
  const error = verifies && !isServer && identityError(socket);
  socket.alpnProtocol = facts.alpnProtocol;
  socket.authorized = verifies && !error;
  if (!isServer && !socket.authorized)
    socket.authorizationError = error ? (error.code ?? error.message) : "UNSPECIFIED";
  if (error) socket.destroy(error);
  if (socket.destroyed) return;
  if (!isServer) socket.emit("secureConnect");
  socket.emit("secure");
  if (!socket.destroyed) open(socket); // after the listeners, which may refuse the peer
}

function earlyEndError(isServer) {
  return connectionReset(
    isServer ? "socket hang up" : "Client network socket disconnected before secure TLS connection was established",
  );
}

inherit(TLSSocket, Socket);
defineMembers(TLSSocket.prototype, {
  [ON_CONNECTED]() {
    const { isServer, settings } = this[TLS];
    const name = isServer || !this.servername || isIP(this.servername) ? undefined : this.servername.replace(/\.$/, "");
    const failure = binding.start(this._handle.number, settings, name);
    this[TLS].facts = null;
    if (failure) this.destroy(tlsError(failure));
    else binding.feed(this._handle.number, Buffer.alloc(0));
  },

  [ON_EVENT](name, value, detail) {
    if (name === "secure") return finishHandshake(this, value);
    if (name === "insecure") return this.destroy(tlsError([value, detail]));
    if (this[TLS].facts === null && name === "data") return binding.feed(this._handle.number, value);
    if (this[TLS].facts === null && name === "end") return this.destroy(earlyEndError(this[TLS].isServer));
    return Socket.prototype[ON_EVENT].call(this, name, value);
  },

  getPeerCertificate() {
    return this._handle && { ...this[TLS].facts?.certificate };
  },

  getProtocol() {
    return this[TLS].facts?.protocol ?? null;
  },

  getCipher() {
    return this[TLS].facts?.cipher;
  },

  isSessionReused() {
    return false;
  },
});

let hasWarned = false;

function verifiesByDefault() {
  const process = require("process");
  if (process.env.NODE_TLS_REJECT_UNAUTHORIZED !== "0") return true;
  if (!hasWarned)
    process.emitWarning("NODE_TLS_REJECT_UNAUTHORIZED is '0', so TLS connections are not verified and are insecure.");
  hasWarned = true;
  return false;
}

function connect(...values) {
  const [first, callback] = normalizeArguments(values);
  const options = { ...first, ...values.slice(1).find((value) => typeof value === "object"), isServer: false };
  options.rejectUnauthorized ??= verifiesByDefault();
  if (options.checkServerIdentity !== undefined)
    checkFunction("options.checkServerIdentity", options.checkServerIdentity);
  if (options.socket && !canWrap(options.socket)) throw notSupported(OVER_A_STREAM);
  const socket = new TLSSocket(options.socket, options);
  if (callback) socket.once("secureConnect", callback);
  if (options.socket) return socket;
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(options);
}

module.exports = { TLSSocket, connect };
