// IP addresses and ports, the arguments that name them, and the errors that mention them.
"use strict";

const { codedError, invalidArgument, systemErrors } = require("binding/errors");
const { ipVersion } = require("binding/net");

function isIP(text) {
  return ipVersion(`${text}`);
}

function checkPort(name, port) {
  const isNumeric = typeof port === "number" || (typeof port === "string" && port.trim() !== "");
  if (isNumeric && Number.isInteger(+port) && +port >= 0 && +port <= 0xffff) return +port;
  const received = invalidArgument(name, "", port).message.replace(/^.*?\. Received/, "Received");
  throw codedError(RangeError, "ERR_SOCKET_BAD_PORT", `${name} should be >= 0 and < 65536. ${received}.`);
}

const isPath = (value) => typeof value === "string" && !(Number(value) >= 0);

/** `(options)`, `(path)` or `(port, host)`, each with an optional callback, as `[options, callback]`. */
function normalizeArguments(values) {
  const [first, second] = values;
  const callback = typeof values.at(-1) === "function" ? values.at(-1) : null;
  if (typeof first === "object" && first !== null) return [first, callback];
  if (isPath(first)) return [{ path: first }, callback];
  const port = typeof first === "function" ? undefined : first;
  return [typeof second === "string" ? { port, host: second } : { port }, callback];
}

function failure(message, code, syscall, address, port) {
  const errno = (systemErrors()[code === "ENOTFOUND" ? "EAI_NONAME" : code] ?? systemErrors().UNKNOWN)[0];
  const error = Object.assign(new Error(message), { errno, code, syscall });
  if (address !== undefined) error.address = address;
  if (port) error.port = port;
  return error;
}

const place = (address, port) => (address === undefined ? "" : port > 0 ? ` ${address}:${port}` : ` ${address}`);

/** As in `connect ECONNREFUSED 127.0.0.1:80`. */
function socketError(code, syscall, address, port) {
  return failure(`${syscall} ${code}${place(address, port)}`, code, syscall, address, port);
}

function listenError(code, address, port) {
  const words = (systemErrors()[code] ?? systemErrors().UNKNOWN)[1];
  return failure(`listen ${code}: ${words}${place(address, port)}`, code, "listen", address, port);
}

function lookupError(code, hostname) {
  return Object.assign(failure(`getaddrinfo ${code} ${hostname}`, code, "getaddrinfo"), { hostname });
}

function connectionReset(message) {
  return Object.assign(new Error(message), { code: "ECONNRESET" });
}

module.exports = { checkPort, connectionReset, isIP, listenError, lookupError, normalizeArguments, socketError };
