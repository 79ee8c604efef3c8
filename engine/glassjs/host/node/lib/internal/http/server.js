// `http.Server`, and what `https.Server` shares with it: the options, and the watch over all connections.
"use strict";

const { checkInteger, checkNumber, checkObject, outOfRange } = require("binding/errors");
const { clearInterval, setInterval } = require("binding/loop");
const { Connection } = require("internal/http/connection");
const { IncomingMessage } = require("internal/http/incoming");
const { parsingOptions } = require("internal/http/parser");
const { ServerResponse } = require("internal/http/response");
const { Server: NetServer } = require("internal/net/server");
const { defineMembers, inherit } = require("internal/stream/base");

const SETTINGS = Symbol("settings");

/** `event` is the one by which the underlying server announces a socket. */
function setUpServer(server, options, listener, event) {
  const duration = (name, byDefault) =>
    (server[name] = options[name] === undefined ? byDefault : checkInteger(name, options[name], 0));
  duration("requestTimeout", 300_000);
  duration("headersTimeout", Math.min(60_000, server.requestTimeout));
  duration("keepAliveTimeout", 5000);
  duration("connectionsCheckingInterval", 30_000);
  if (server.requestTimeout > 0 && server.headersTimeout > server.requestTimeout) {
    throw outOfRange("headersTimeout", "<= requestTimeout", server.headersTimeout);
  }
  Object.assign(server, parsingOptions(options), {
    requireHostHeader: options.requireHostHeader ?? true,
    httpAllowHalfOpen: false,
    timeout: 0,
    maxHeadersCount: null,
    maxRequestsPerSocket: 0,
  });
  if (options.highWaterMark !== undefined) checkNumber("options.highWaterMark", options.highWaterMark);
  const settings = (server[SETTINGS] = {
    IncomingMessage: options.IncomingMessage ?? IncomingMessage,
    ServerResponse: options.ServerResponse ?? ServerResponse,
    highWaterMark: options.highWaterMark,
    rejectNonStandardBodyWrites: options.rejectNonStandardBodyWrites,
    uniqueHeaders: options.uniqueHeaders,
    connections: new Set(),
    checks: null,
  });
  if (listener) server.on("request", listener);
  server.on(event, (socket) => new Connection(server, settings, socket));
  server.on("listening", () => {
    const interval = server.connectionsCheckingInterval;
    clearInterval(settings.checks);
    settings.checks = setInterval(
      () => settings.connections.forEach((each) => each.checkProgress(interval)),
      interval,
    ).unref();
  });
}

const serverMembers = {
  close(callback) {
    this.closeIdleConnections();
    clearInterval(this[SETTINGS].checks);
    return NetServer.prototype.close.call(this, callback);
  },

  closeAllConnections() {
    for (const { socket } of this[SETTINGS].connections) socket.destroy();
  },

  closeIdleConnections() {
    for (const { socket, isIdle } of this[SETTINGS].connections) {
      if (isIdle && socket.writableLength > 0) socket.destroySoon();
      else if (isIdle) socket.destroy();
    }
  },

  setTimeout(milliseconds, callback) {
    this.timeout = milliseconds;
    if (callback) this.on("timeout", callback);
    return this;
  },
};

function serverArguments(options, listener) {
  return typeof options === "function" ? [{}, options] : [checkObject("options", options ?? {}), listener];
}

function Server(...values) {
  if (!(this instanceof Server)) return new Server(...values);
  const [options, listener] = serverArguments(...values);
  NetServer.call(this, { noDelay: true, ...options, allowHalfOpen: true });
  setUpServer(this, options, listener, "connection");
}

inherit(Server, NetServer);
defineMembers(Server.prototype, serverMembers);

module.exports = { Server, serverArguments, serverMembers, setUpServer };
