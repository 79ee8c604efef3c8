// `readable.pipe`: the source flows into its targets, and pauses while any of them is full.
"use strict";

const { nextTick } = require("binding/loop");
const { failStream } = require("internal/stream/base");

class Pipe {
  #removers = [];
  #awaitsDrain = false;
  #isOpen = true;

  constructor(source, target) {
    this.source = source;
    this.target = target;
  }

  listen(emitter, method, name, listener) {
    emitter[method](name, listener);
    this.#removers.push(() => emitter.removeListener(name, listener));
  }

  block() {
    const { source, target } = this;
    if (!this.#isOpen) return;
    const state = source._readableState;
    if (state.pipes.includes(target) && !state.blockedPipes.includes(target)) {
      state.blockedPipes = [...state.blockedPipes, target];
    }
    source.pause();
    if (!this.#awaitsDrain) this.listen(target, "on", "drain", () => this.unblock());
    this.#awaitsDrain = true;
  }

  unblock() {
    const state = this.source._readableState;
    state.blockedPipes = state.blockedPipes.filter((target) => target !== this.target);
    if (state.blockedPipes.length === 0 && this.source.listenerCount("data") > 0) this.source.resume();
  }

  /** The other targets must not wait for the "drain" of one that has gone. */
  close() {
    this.#isOpen = false;
    for (const remove of this.#removers.splice(0)) remove();
    const isBlocking = this.source._readableState.blockedPipes.includes(this.target);
    if (isBlocking && this.target._writableState?.needDrain !== false) this.unblock();
  }
}

/** The pipe's own listener of "error" must not hide an error that nobody else handles. */
function passOnError(target, error) {
  if (target.listenerCount("error") > 0) return;
  const state = target._writableState ?? target._readableState;
  if (state && !state.errorEmitted) failStream(target, error);
  else target.emit("error", error);
}

function pipe(source, target, options) {
  const state = source._readableState;
  const link = new Pipe(source, target);
  const detach = () => source.unpipe(target);
  const atEnd = options?.end === false || target._isStdio ? detach : () => target.end();
  state.pipes.push(target);
  if (state.endEmitted) nextTick(atEnd);
  else link.listen(source, "once", "end", atEnd);
  link.listen(target, "on", "unpipe", (leaving, notice) => {
    if (leaving !== source || notice?.hasUnpiped !== false) return;
    notice.hasUnpiped = true; // of two pipes between the same streams, one goes
    link.close();
  });
  link.listen(source, "on", "data", (chunk) => target.write(chunk) === false && link.block());
  link.listen(target, target.prependListener ? "prependListener" : "on", "error", function fail(error) {
    detach();
    target.removeListener("error", fail);
    passOnError(target, error);
  });
  link.listen(target, "once", "close", detach);
  link.listen(target, "once", "finish", detach);
  target.emit("pipe", source);
  if (target.writableNeedDrain === true) link.block();
  else if (!state.flowing) source.resume();
  return target;
}

function unpipe(source, target) {
  const { pipes } = source._readableState;
  const index = target ? pipes.indexOf(target) : 0;
  if (pipes.length === 0 || index < 0) return source;
  const leaving = pipes.splice(index, target ? 1 : pipes.length);
  if (pipes.length === 0) source.pause();
  for (const each of leaving) each.emit("unpipe", source, { hasUnpiped: false });
  return source;
}

module.exports = { pipe, unpipe };
