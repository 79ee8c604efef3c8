// node:http. Its parts are in internal/http/, and each loads when it is first read.
"use strict";

const { methods } = require("binding/http");
const { STATUS_CODES, validateHeaderName, validateHeaderValue } = require("internal/http/fields");
const { defineLazy } = require("binding/lazy");

function request(...values) {
  return new (require("internal/http/request").ClientRequest)(...values);
}

function get(...values) {
  return request(...values).end();
}

function createServer(options, listener) {
  return new (require("internal/http/server").Server)(options, listener);
}

Object.assign(exports, {
  METHODS: methods(),
  STATUS_CODES,
  createServer,
  get,
  request,
  validateHeaderName,
  validateHeaderValue,
});
Object.defineProperty(exports, "maxHeaderSize", {
  get: () => require("internal/http/parser").MAX_HEADER_SIZE,
  enumerable: true,
  configurable: true,
});
defineLazy(exports, "internal/http/agent", ["Agent", "globalAgent"]);
defineLazy(exports, "internal/http/incoming", ["IncomingMessage"]);
defineLazy(exports, "internal/http/outgoing", ["OutgoingMessage"]);
defineLazy(exports, "internal/http/request", ["ClientRequest"]);
defineLazy(exports, "internal/http/response", ["ServerResponse"]);
defineLazy(exports, "internal/http/server", ["Server"]);
