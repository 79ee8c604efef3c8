// `https.Server`: HTTP on the connections of a TLS server.
"use strict";

const { serverArguments, serverMembers, setUpServer } = require("internal/http/server");
const { defineMembers, inherit } = require("internal/stream/base");
const { Server: TlsServer } = require("internal/tls/server");

function Server(...values) {
  if (!(this instanceof Server)) return new Server(...values);
  const [options, listener] = serverArguments(...values);
  TlsServer.call(this, { noDelay: true, ALPNProtocols: ["http/1.1"], ...options });
  setUpServer(this, options, listener, "secureConnection");
  this.on("tlsClientError", (error, socket) => this.emit("clientError", error, socket));
}

inherit(Server, TlsServer);
defineMembers(Server.prototype, serverMembers);

module.exports = { Server };
