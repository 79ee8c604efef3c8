// `net.Server`: it listens, makes a socket of each connection, and closes when the last of those has.
"use strict";

const { codedError, invalidArgument, invalidValue, notSupported } = require("binding/errors");
const { nextTick } = require("binding/loop");
const binding = require("binding/net");
const EventEmitter = require("events");
const { checkSignal, whenAborted } = require("internal/abort");
const { checkPort, isIP, listenError, normalizeArguments, socketError } = require("internal/net/addresses");
const { Handle, ON_EVENT } = require("internal/net/handle");
const { Socket, attach } = require("internal/net/socket");
const { defineMembers, inherit } = require("internal/stream/base");

const ADDRESS = Symbol("address");
const ATTEMPT = Symbol("attempt"); // the `listen` whose host is being looked up
const DEFAULT_BACKLOG = 511;

function Server(given, listener) {
  if (!(this instanceof Server)) return new Server(given, listener);
  const [options, onConnection] = typeof given === "function" ? [{}, given] : [given ?? {}, listener];
  if (typeof options !== "object") throw invalidArgument("options", "of type object", options);
  EventEmitter.call(this);
  if (typeof onConnection === "function") this.on("connection", onConnection);
  this._connections = 0;
  this._handle = null;
  this._unref = false;
  this.allowHalfOpen = Boolean(options.allowHalfOpen);
  this.pauseOnConnect = Boolean(options.pauseOnConnect);
  this.noDelay = Boolean(options.noDelay);
  this.keepAlive = Boolean(options.keepAlive);
  this.keepAliveInitialDelay = options.keepAliveInitialDelay ?? 0;
  this.highWaterMark = options.highWaterMark;
}

/** Without a host it takes every address: by IPv6, which includes IPv4, if the system has that. */
function bind(server, { path, host, port, backlog, ipv6Only }) {
  const handle = new Handle(server);
  const attempt = (endpoint) => binding.listen(handle.number, endpoint, backlog, Boolean(ipv6Only));
  let address = path ?? host ?? "::";
  let outcome = attempt(path ?? [address, port]);
  if (typeof outcome === "string" && outcome !== "EADDRINUSE" && (path ?? host) === undefined) {
    address = "0.0.0.0";
    outcome = attempt([address, port]);
  }
  if (typeof outcome === "string") {
    handle.close();
    nextTick(() => server.emit("error", listenError(outcome, address, port)));
    return;
  }
  server._handle = handle;
  server[ADDRESS] = path ?? outcome;
  handle.setReferenced(!server._unref);
  nextTick(() => server._handle && server.emit("listening"));
}

function lookUpAndBind(server, target) {
  const found = (error, host) => {
    if (server[ATTEMPT] !== target) return;
    if (error) server.emit("error", error);
    else bind(server, { ...target, host });
  };
  server[ATTEMPT] = target;
  if (isIP(target.host)) nextTick(found, null, target.host);
  else require("dns").lookup(target.host, found);
}

function closeIfDrained(server) {
  if (!server._handle && server._connections === 0) nextTick(() => server.emit("close"));
}

function setReferenced(server, isReferenced) {
  server._unref = !isReferenced;
  server._handle?.setReferenced(isReferenced);
  return server;
}

inherit(Server, EventEmitter);
defineMembers(Server.prototype, {
  listen(...values) {
    const [options, callback] = normalizeArguments(values);
    if (this._handle) {
      throw codedError(
        Error,
        "ERR_SERVER_ALREADY_LISTEN",
        "Listen method has been called more than once without closing.",
      );
    }
    if (options.fd !== undefined || options._handle || options.handle)
      throw notSupported("listening on a given handle");
    if (options.readableAll || options.writableAll) throw notSupported("the options 'readableAll' and 'writableAll'");
    if (callback) this.once("listening", callback);
    const signal = checkSignal("options.signal", options.signal);
    if (signal?.aborted) nextTick(() => this.close());
    else if (signal)
      this.once(
        "close",
        whenAborted(signal, () => this.close()),
      );
    const backlog =
      (options.backlog ?? values.slice(1).find((value) => typeof value === "number")) | 0 || DEFAULT_BACKLOG;
    if (typeof options.path === "string" && (options.port ?? null) === null) {
      bind(this, { path: options.path, port: -1, backlog });
    } else if ("port" in options) {
      const target = { port: checkPort("options.port", options.port ?? 0), backlog, ipv6Only: options.ipv6Only };
      if (options.host) lookUpAndBind(this, { ...target, host: options.host });
      else bind(this, target);
    } else {
      throw invalidValue("options", options, 'must have the property "port" or "path"');
    }
    return this;
  },

  [ON_EVENT]() {
    const handle = new Handle(null);
    const peer = binding.accept(this._handle.number, handle.number);
    if (typeof peer === "string") {
      handle.close();
      if (!["EAGAIN", "EWOULDBLOCK", "ECONNABORTED", "EMFILE", "ENFILE"].includes(peer)) {
        this.emit("error", socketError(peer, "accept"));
      }
    } else if (this._connections >= this.maxConnections) {
      const local = binding.localAddress(handle.number);
      handle.close();
      const here = { localAddress: local.address, localPort: local.port, localFamily: local.family };
      this.emit("drop", { ...here, remoteAddress: peer.address, remotePort: peer.port, remoteFamily: peer.family });
    } else {
      const { allowHalfOpen, noDelay, keepAlive, keepAliveInitialDelay, highWaterMark } = this;
      const socket = new Socket({ allowHalfOpen, noDelay, keepAlive, keepAliveInitialDelay, highWaterMark });
      if (this.pauseOnConnect) socket.pause();
      attach(socket, handle, peer);
      this._connections++;
      socket.server = socket._server = this;
      this.emit("connection", socket);
    }
  },

  _releaseConnection() {
    this._connections--;
    closeIfDrained(this);
  },

  address() {
    if (!this._handle) return null;
    return typeof this[ADDRESS] === "string" ? this[ADDRESS] : { ...this[ADDRESS] };
  },

  getConnections(callback) {
    nextTick(callback, null, this._connections);
    return this;
  },

  close(callback) {
    if (typeof callback === "function") {
      const notRunning = () => callback(codedError(Error, "ERR_SERVER_NOT_RUNNING", "Server is not running."));
      this.once("close", this._handle ? callback : notRunning);
    }
    this._handle?.close();
    this._handle = this[ATTEMPT] = null;
    closeIfDrained(this);
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
  },

  ref() {
    return setReferenced(this, true);
  },

  unref() {
    return setReferenced(this, false);
  },

  get listening() {
    return Boolean(this._handle);
  },
});

module.exports = { Server };
