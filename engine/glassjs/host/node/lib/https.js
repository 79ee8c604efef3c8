// node:https: `http` with another agent and another server underneath.
"use strict";

const { defineLazy } = require("binding/lazy");

function request(...values) {
  const { ClientRequest, requestArguments } = require("internal/http/request");
  const [options, callback] = requestArguments(values);
  return new ClientRequest({ ...options, _defaultAgent: exports.globalAgent }, callback);
}

function get(...values) {
  return request(...values).end();
}

function createServer(options, listener) {
  return new (require("internal/http/secure_server").Server)(options, listener);
}

Object.assign(exports, { createServer, get, request });
defineLazy(exports, "internal/http/secure_agent", ["Agent", "globalAgent"]);
defineLazy(exports, "internal/http/secure_server", ["Server"]);
