// How a socket connects: it looks the host up, and tries its addresses one after another.
"use strict";

const { checkFunction, checkInteger, checkString, codedError, invalidArgument } = require("binding/errors");
const { clearTimeout, complete, nextTick, setTimeout } = require("binding/loop");
const binding = require("binding/net");
const { checkPort, isIP, socketError } = require("internal/net/addresses");
const { Handle, ON_EVENT } = require("internal/net/handle");

const invalidAddress = (address) => codedError(TypeError, "ERR_INVALID_IP_ADDRESS", `Invalid IP address: ${address}`);

/** Owns the socket's handle until it is connected. `succeed` is given the peer's address. */
class Attempts {
  #errors = [];
  #targets = [];
  #target;
  #timer;

  constructor(socket, options, succeed) {
    Object.assign(this, { socket, options, succeed });
  }

  start() {
    const { socket, options } = this;
    if (options.path) return this.#tryEach([{ address: checkString("options.path", options.path) }]);
    if (options.localAddress && !isIP(options.localAddress)) throw invalidAddress(options.localAddress);
    if (options.localPort) checkInteger("options.localPort", options.localPort, 0, 0xffff);
    if (typeof options.port !== "number" && typeof options.port !== "string") {
      throw invalidArgument("options.port", "one of type number or string", options.port);
    }
    this.port = checkPort("Port", options.port);
    const host = checkString("options.host", options.host || "localhost");
    if (isIP(host)) return nextTick(() => this.#tryEach([{ address: host, family: isIP(host) }]));
    socket._host = host;
    return this.#lookUp(host);
  }

  #lookUp(host) {
    const { socket, options } = this;
    const lookup = checkFunction("options.lookup", options.lookup ?? require("dns").lookup);
    const maySelect = options.autoSelectFamily ?? require("net").getDefaultAutoSelectFamily();
    const all = maySelect && !options.family && !options.localAddress;
    const request = { family: options.family, hints: options.hints ?? 0 };
    lookup(host, all ? { ...request, all } : request, (error, address, family) => {
      const targets = Array.isArray(address) ? address : [{ address, family }];
      if (error) socket.emit("lookup", error, undefined, undefined, host);
      else for (const target of targets) socket.emit("lookup", error, target.address, target.family, host);
      const usable = error
        ? []
        : targets.filter((target) => typeof target?.address === "string" && isIP(target.address));
      if (usable.length > 0) this.#tryEach(usable);
      else nextTick(() => socket.destroy(error || invalidAddress(targets[0]?.address)));
    });
  }

  #tryEach(targets) {
    this.#targets = targets;
    this.#tryNext();
  }

  #tryNext() {
    const { socket, options, port } = this;
    if (!socket.connecting) return;
    const { address } = (this.#target = this.#targets.shift());
    const anyAddress = isIP(address) === 6 ? "::" : "0.0.0.0";
    const isBound = !options.path && (options.localAddress || options.localPort);
    const local = isBound ? [options.localAddress || anyAddress, options.localPort || 0] : undefined;
    socket._handle?.close();
    socket._handle = new Handle(this);
    const code = binding.connect(socket._handle.number, options.path ? address : [address, port], local);
    if (code !== undefined) {
      complete(() => this[ON_EVENT]("connect", code));
    } else if (this.#targets.length > 0) {
      const patience =
        options.autoSelectFamilyAttemptTimeout ?? require("net").getDefaultAutoSelectFamilyAttemptTimeout();
      this.#timer = setTimeout(() => this[ON_EVENT]("connect", "ETIMEDOUT"), patience).unref();
    }
  }

  [ON_EVENT](name, code) {
    const { socket, port } = this;
    const { address } = this.#target;
    clearTimeout(this.#timer);
    if (!socket.connecting) return undefined;
    if (code === undefined)
      return this.succeed(this.options.path ? {} : { address, family: `IPv${isIP(address)}`, port });
    const errors = this.#errors;
    errors.push(socketError(code, "connect", address, port));
    if (this.#targets.length > 0) return this.#tryNext();
    return socket.destroy(
      errors.length > 1 ? Object.assign(new AggregateError(errors), { code: errors[0].code }) : errors[0],
    );
  }
}

module.exports = { Attempts };
