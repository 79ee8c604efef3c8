// The state machine of a readable web stream, which here includes that of its controller, and the lock of its reader.
"use strict";

const { Notice, SizedQueue, ignore, invalidState } = require("internal/web_stream/base");

class ReadableSlots {
  state = "readable"; // or "closed" or "errored"
  storedError = undefined;
  reader = null;
  isDisturbed = false;
  isCloseRequested = false;
  closed = new Notice();
  queue = new SizedQueue();
  #hasStarted = false;
  #isPulling = false;
  #pullsAgain = false;

  /** The source has `pull` and `cancel`, which give promises. */
  constructor(source, strategy) {
    this.source = source;
    this.strategy = strategy;
  }

  /** `started` is what the source's `start` has returned. */
  begin(started) {
    const onStarted = () => {
      this.#hasStarted = true;
      this.#pullIfNeeded();
    };
    new Promise((resolve) => resolve(started)).then(onStarted, (error) => this.error(error));
    return this;
  }

  get desiredSize() {
    if (this.state === "readable") return this.strategy.highWaterMark - this.queue.totalSize;
    return this.state === "closed" ? 0 : null;
  }

  get isOpen() {
    return this.state === "readable" && !this.isCloseRequested;
  }

  get hasWaitingRead() {
    return this.reader !== null && this.reader.requests.length > 0;
  }

  get wantsChunk() {
    return this.isOpen && this.#hasStarted && (this.hasWaitingRead || this.desiredSize > 0);
  }

  #pullIfNeeded() {
    if (!this.wantsChunk) return;
    this.#pullsAgain = this.#isPulling;
    if (this.#isPulling) return;
    this.#isPulling = true;
    const onPulled = () => {
      this.#isPulling = false;
      if (!this.#pullsAgain) return;
      this.#pullsAgain = false;
      this.#pullIfNeeded();
    };
    this.source.pull().then(onPulled, (error) => this.error(error));
  }

  enqueue(chunk) {
    if (!this.isOpen) return;
    if (this.hasWaitingRead) {
      this.reader.requests.shift().chunk(chunk);
    } else {
      const { size } = this.strategy;
      try {
        this.queue.enqueue(chunk, size(chunk));
      } catch (error) {
        this.error(error);
        throw error;
      }
    }
    this.#pullIfNeeded();
  }

  requestClose() {
    if (!this.isOpen) return;
    this.isCloseRequested = true;
    if (this.queue.length === 0) this.#close();
  }

  #close() {
    this.state = "closed";
    this.closed.fulfil();
    this.reader?.closed.fulfil();
    for (const request of this.reader?.requests.splice(0) ?? []) request.close();
  }

  error(error) {
    if (this.state !== "readable") return;
    this.state = "errored";
    this.storedError = error;
    this.queue = new SizedQueue();
    this.closed.fail(error);
    this.reader?.closed.fail(error);
    this.reader?.failRequests(error);
  }

  cancel(reason) {
    this.isDisturbed = true;
    if (this.state === "closed") return Promise.resolve();
    if (this.state === "errored") return Promise.reject(this.storedError);
    this.#close();
    this.queue = new SizedQueue();
    return this.source.cancel(reason).then(ignore);
  }

  /** One of the request's methods `chunk`, `close` and `error` is called, now or later. */
  read(request) {
    this.isDisturbed = true;
    if (this.state === "closed") return request.close();
    if (this.state === "errored") return request.error(this.storedError);
    if (this.queue.length === 0) {
      this.reader.requests.push(request);
      return this.#pullIfNeeded();
    }
    const chunk = this.queue.dequeue();
    if (this.isCloseRequested && this.queue.length === 0) this.#close();
    else this.#pullIfNeeded();
    return request.chunk(chunk);
  }
}

class ReaderSlots {
  requests = [];
  closed = new Notice();

  constructor(stream) {
    if (stream.reader !== null) throw invalidState("ReadableStream is locked");
    this.stream = stream;
    stream.reader = this;
    if (stream.state === "closed") this.closed.fulfil();
    if (stream.state === "errored") this.closed.fail(stream.storedError);
  }

  failRequests(error) {
    for (const request of this.requests.splice(0)) request.error(error);
  }

  release() {
    if (this.stream === null) return;
    this.closed = this.closed.fail(invalidState("Reader released"));
    this.stream = this.stream.reader = null;
    if (this.requests.length > 0) this.failRequests(invalidState("Releasing reader"));
  }
}

module.exports = { ReadableSlots, ReaderSlots };
