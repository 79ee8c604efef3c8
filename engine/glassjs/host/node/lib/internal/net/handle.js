// The program's side of a socket in the reactor. Its events go to its owner, which changes when TLS takes it over.
"use strict";

const { closeHandle, keepAlive, openHandle } = require("binding/loop");
const binding = require("binding/net");

/** The owner's method for the events: `(name, ...arguments)`. */
const ON_EVENT = Symbol("on event");

class Handle {
  isReferenced = true;
  reading = false;
  isBusy = true; // connecting, listening or writing

  constructor(owner) {
    this.owner = owner;
    this.number = openHandle((name, first, second) => this.owner[ON_EVENT](name, first, second));
  }

  setReading(reading) {
    if (reading === this.reading) return;
    this.reading = reading;
    binding.setReading(this.number, reading);
    this.#update();
  }

  setBusy(isBusy) {
    this.isBusy = isBusy;
    this.#update();
  }

  setReferenced(isReferenced) {
    this.isReferenced = isReferenced;
    this.#update();
  }

  /** A socket that waits for nothing does not keep the program running. */
  #update() {
    keepAlive(this.number, this.isReferenced && (this.reading || this.isBusy));
  }

  close(callback) {
    closeHandle(this.number, callback);
  }
}

module.exports = { Handle, ON_EVENT };
