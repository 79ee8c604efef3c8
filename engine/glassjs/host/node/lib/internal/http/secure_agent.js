// `https.Agent`. Requests share a connection only if they agree on how it is secured.
"use strict";

const { Agent: HttpAgent, GLOBAL_OPTIONS } = require("internal/http/agent");
const { defineMembers, inherit } = require("internal/stream/base");

const SECURITY_OPTIONS = [
  "ca",
  "cert",
  "key",
  "ciphers",
  "rejectUnauthorized",
  "servername",
  "minVersion",
  "maxVersion",
];
const identityChecks = new WeakMap(); // a number for each function
let identityCheckCount = 0;

function numberOfCheck(check) {
  if (typeof check !== "function") return "";
  if (!identityChecks.has(check)) identityChecks.set(check, ++identityCheckCount);
  return identityChecks.get(check);
}

function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  HttpAgent.call(this, options);
  this.defaultPort = 443;
  this.protocol = "https:";
}

inherit(Agent, HttpAgent);
defineMembers(Agent.prototype, {
  createConnection(options) {
    return require("tls").connect(options);
  },

  getName(options = {}) {
    const security = SECURITY_OPTIONS.map((name) => options[name]);
    const identities = [options.secureContext?.number, numberOfCheck(options.checkServerIdentity)];
    return [HttpAgent.prototype.getName.call(this, options), ...security, ...identities].join(":");
  },
});

module.exports = { Agent, globalAgent: new Agent(GLOBAL_OPTIONS) };
