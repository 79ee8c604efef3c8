// `tls.Server`: it announces a connection once its handshake has succeeded.
"use strict";

const { checkNumber, checkObject, codedError, notSupported } = require("binding/errors");
const { Server: NetServer } = require("internal/net/server");
const { defineMembers, inherit } = require("internal/stream/base");
const { contextOf } = require("internal/tls/context");
const { TLSSocket } = require("internal/tls/socket");

const OPTIONS = Symbol("options"); // for each socket

function Server(given, listener) {
  if (!(this instanceof Server)) return new Server(given, listener);
  const [options, onSecure] =
    typeof given === "function" ? [{}, given] : [checkObject("options", given ?? {}), listener];
  const { requestCert, rejectUnauthorized, ALPNProtocols, handshakeTimeout = 120_000 } = options;
  if (requestCert && rejectUnauthorized === false)
    throw notSupported("the option 'requestCert' with 'rejectUnauthorized: false'");
  checkNumber("options.handshakeTimeout", handshakeTimeout, 0);
  this[OPTIONS] = {
    isServer: true,
    requestCert,
    ALPNProtocols,
    handshakeTimeout,
    highWaterMark: options.highWaterMark,
  };
  this.setSecureContext(options);
  NetServer.call(this, options, shakeHands);
  if (onSecure) this.on("secureConnection", onSecure);
}

function shakeHands(plain) {
  const socket = new TLSSocket(plain, this[OPTIONS]);
  const fail = (error) => this.emit("tlsClientError", error, socket);
  const expire = () => socket.destroy(codedError(Error, "ERR_TLS_HANDSHAKE_TIMEOUT", "TLS handshake timeout"));
  socket.server = this;
  socket.on("error", fail).setTimeout(this[OPTIONS].handshakeTimeout, expire);
  socket.once("secure", () => {
    socket.removeListener("error", fail).setTimeout(0, expire);
    this.emit("secureConnection", socket);
  });
}

inherit(Server, NetServer);
defineMembers(Server.prototype, {
  setSecureContext(options) {
    const secureContext = contextOf(checkObject("options", options));
    secureContext.settings(true, false, this[OPTIONS].ALPNProtocols); // fails now, not for each client
    this[OPTIONS] = { ...this[OPTIONS], secureContext };
  },

  addContext() {
    throw notSupported("addContext of tls.Server");
  },
});

module.exports = { Server };
