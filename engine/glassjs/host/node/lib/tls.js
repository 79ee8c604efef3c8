// node:tls, as far as HTTPS needs it. Its parts are in internal/tls/, and each loads when it is first read.
"use strict";

const { defineLazy } = require("binding/lazy");

Object.assign(exports, {
  DEFAULT_MIN_VERSION: "TLSv1.2",
  DEFAULT_MAX_VERSION: "TLSv1.3",
  createServer: (options, listener) => new (require("internal/tls/server").Server)(options, listener),
});
defineLazy(exports, "internal/tls/context", ["SecureContext", "createSecureContext"]);
defineLazy(exports, "internal/tls/identity", ["checkServerIdentity"]);
defineLazy(exports, "internal/tls/server", ["Server"]);
defineLazy(exports, "internal/tls/socket", ["TLSSocket", "connect"]);
