// `MessageChannel`, with both ports on the one thread. No message can come from elsewhere, so an open port does not
// keep the program running.
"use strict";

const { cloneMessage } = require("binding/clone");
const { invalidArgument } = require("binding/errors");
const { closeHandle, complete, openHandle } = require("binding/loop");
const { Event, EventTarget, defineEventHandler, fireEvent } = require("internal/event_target");
const { FROM_LIBRARY, checkArgumentCount, checkConstructedByLibrary, defineInterface } = require("internal/web_idl");

class MessageEvent extends Event {
  #fields;

  static {
    for (const name of ["data", "origin", "lastEventId", "source", "ports"]) {
      Object.defineProperty(this.prototype, name, {
        get() {
          return this.#fields[name];
        },
        configurable: true,
      });
    }
  }

  constructor(type, options = {}) {
    super(type, options);
    const { data = null, origin = "", lastEventId = "", source = null, ports = [] } = options;
    this.#fields = { data, origin: `${origin}`, lastEventId: `${lastEventId}`, source, ports: [...ports] };
  }
}

const payloads = new WeakMap(); // by event, whose `data` shows undefined as null

let entangle;
let receiveMessageOnPort;

class MessagePort extends EventTarget {
  #other; // until either is closed
  #inbox = [];
  #isStarted = false;
  #hasRef = false;
  #adapters = []; // of the listeners that were added as to an EventEmitter

  static {
    entangle = (first, second) => {
      first.#other = second;
      second.#other = first;
    };
    receiveMessageOnPort = (port) => {
      if (!(port instanceof MessagePort)) throw invalidArgument("port", "a MessagePort instance", port);
      return port.#inbox.length > 0 ? { message: port.#inbox.shift().data } : undefined;
    };
  }

  constructor(token) {
    checkConstructedByLibrary(token);
    super();
  }

  postMessage(message, transfer = undefined) {
    checkArgumentCount(arguments.length, "value");
    const listed = [...(transfer?.[Symbol.iterator] ? transfer : (transfer?.transfer ?? []))];
    const ports = listed.filter((item) => item instanceof MessagePort);
    const buffers = listed.filter((item) => !(item instanceof MessagePort));
    const data = cloneMessage(message, buffers, ports);
    this.#other?.#inbox.push({ data, ports });
    this.#other?.#deliverLater();
  }

  #deliverLater() {
    complete(() => {
      if (!this.#isStarted || this.#inbox.length === 0) return;
      const fields = this.#inbox.shift();
      const event = new MessageEvent("message", fields);
      payloads.set(event, fields.data);
      fireEvent(this, event);
    });
  }

  start() {
    if (this.#isStarted) return;
    this.#isStarted = this.#hasRef = true;
    this.#inbox.forEach(() => this.#deliverLater());
  }

  close(callback = undefined) {
    if (typeof callback === "function") this.once("close", callback);
    for (const port of this.#other === undefined ? [] : [this, this.#other]) {
      port.#other = undefined;
      const announce = () => fireEvent(port, new Event("close"));
      closeHandle(openHandle(announce), announce); // in the closing phase, after the messages that are on their way
    }
  }

  ref() {
    this.#hasRef = true;
  }

  unref() {
    this.#hasRef = false;
  }

  hasRef() {
    return this.#hasRef;
  }

  addEventListener(type, ...rest) {
    super.addEventListener(type, ...rest);
    if (type === "message") this.start();
  }

  #listen(type, listener, once) {
    const adapter = (event) => {
      if (once) this.off(type, listener);
      return listener.call(this, payloads.has(event) ? payloads.get(event) : event);
    };
    this.#adapters.push({ type, listener, adapter });
    this.addEventListener(type, adapter);
    return this;
  }

  on(type, listener) {
    return this.#listen(type, listener, false);
  }

  once(type, listener) {
    return this.#listen(type, listener, true);
  }

  off(type, listener) {
    const index = this.#adapters.findIndex((other) => other.type === type && other.listener === listener);
    if (index >= 0) this.removeEventListener(type, this.#adapters.splice(index, 1)[0].adapter);
    return this;
  }

  removeAllListeners(type = undefined) {
    for (const other of [...this.#adapters]) this.off(type ?? other.type, other.listener);
    return this;
  }
}

class MessageChannel {
  constructor() {
    this.port1 = new MessagePort(FROM_LIBRARY);
    this.port2 = new MessagePort(FROM_LIBRARY);
    entangle(this.port1, this.port2);
  }
}

MessagePort.prototype.addListener = MessagePort.prototype.on;
MessagePort.prototype.removeListener = MessagePort.prototype.off;
defineInterface(MessageEvent);
defineInterface(MessagePort);
defineEventHandler(MessagePort.prototype, "message");
defineEventHandler(MessagePort.prototype, "messageerror");

module.exports = { MessageChannel, MessageEvent, MessagePort, receiveMessageOnPort };
