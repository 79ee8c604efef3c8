// The state machine of a writable web stream, which here includes that of its controller, and the lock of its writer.
"use strict";

const { Notice, SizedQueue, invalidState } = require("internal/web_stream/base");

const CLOSE = Symbol("close"); // in the queue, after the last chunk

class WritableSlots {
  state = "writable"; // or "erroring", "errored" or "closed"
  storedError = undefined;
  writer = null;
  closed = new Notice();
  hasBackpressure = false;
  #queue = new SizedQueue();
  #hasStarted = false;
  #abortController = null;
  // Each request has the resolvers of its promise.
  #writeRequests = [];
  #closeRequest = null;
  #abortRequest = null;
  #inFlight = null; // the request that the sink is working on

  /** The sink has `write`, `close` and `abort`, which give promises. */
  constructor(sink, strategy) {
    this.sink = sink;
    this.strategy = strategy;
    this.#updateBackpressure();
  }

  /** `started` is what the sink's `start` has returned. */
  begin(started) {
    const after = (steps) => (error) => {
      this.#hasStarted = true;
      steps(error);
    };
    new Promise((resolve) => resolve(started)).then(after(() => this.#advance()), after((error) => this.#fail(error)));
    return this;
  }

  get abortController() {
    return (this.#abortController ??= new (require("internal/abort_controller").AbortController)());
  }

  get isClosing() {
    return this.#closeRequest !== null;
  }

  get isOver() {
    return this.state === "closed" || this.state === "errored";
  }

  get desiredSize() {
    if (this.state === "writable") return this.strategy.highWaterMark - this.#queue.totalSize;
    return this.state === "closed" ? 0 : null;
  }

  #updateBackpressure() {
    if (this.isClosing || this.state !== "writable") return;
    const isFull = this.desiredSize <= 0;
    if (this.writer !== null && isFull !== this.hasBackpressure) {
      if (isFull) this.writer.ready = new Notice();
      else this.writer.ready.fulfil();
    }
    this.hasBackpressure = isFull;
  }

  #sizeOf(chunk) {
    const { size } = this.strategy;
    try {
      return size(chunk);
    } catch (error) {
      this.error(error);
      return 1;
    }
  }

  write(chunk) {
    const size = this.isOver ? 1 : this.#sizeOf(chunk);
    if (this.state === "errored") return Promise.reject(this.storedError);
    if (this.isClosing || this.state === "closed") return Promise.reject(invalidState("WritableStream is closed"));
    if (this.state === "erroring") return Promise.reject(this.storedError);
    const request = Promise.withResolvers();
    this.#writeRequests.push(request);
    try {
      this.#queue.enqueue(chunk, size);
    } catch (error) {
      this.error(error);
      return request.promise;
    }
    this.#updateBackpressure();
    this.#advance();
    return request.promise;
  }

  close() {
    if (this.isOver) return Promise.reject(invalidState("WritableStream is closed"));
    const request = (this.#closeRequest = Promise.withResolvers());
    if (this.hasBackpressure && this.state === "writable") this.writer?.ready.fulfil();
    this.#queue.enqueue(CLOSE, 0);
    this.#advance();
    return request.promise;
  }

  abort(reason) {
    if (!this.isOver) this.abortController.abort(reason);
    if (this.isOver) return Promise.resolve(); // a listener of the signal may have ended it
    if (this.#abortRequest !== null) return this.#abortRequest.promise;
    const request = { ...Promise.withResolvers(), reason, wasErroring: this.state === "erroring" };
    this.#abortRequest = request;
    this.error(reason);
    return request.promise;
  }

  #advance() {
    if (!this.#hasStarted || this.#inFlight !== null) return;
    if (this.state === "erroring") return this.#finishErroring();
    if (this.#queue.length === 0) return;
    const chunk = this.#queue.peek();
    if (chunk === CLOSE) {
      this.#queue.dequeue();
      this.#inFlight = this.#closeRequest;
      this.sink.close().then(() => this.#finishClose(), (error) => this.#failClose(error));
    } else {
      this.#inFlight = this.#writeRequests.shift();
      this.sink.write(chunk).then(() => this.#finishWrite(), (error) => this.#failWrite(error));
    }
  }

  #land() {
    const request = this.#inFlight;
    this.#inFlight = null;
    if (request === this.#closeRequest) this.#closeRequest = null;
    return request;
  }

  #finishWrite() {
    this.#land().resolve();
    this.#queue.dequeue();
    this.#updateBackpressure();
    this.#advance();
  }

  #failWrite(error) {
    this.#land().reject(error);
    this.#fail(error);
  }

  #finishClose() {
    this.#land().resolve();
    this.#abortRequest?.resolve();
    this.#abortRequest = null;
    this.storedError = undefined;
    this.state = "closed";
    this.writer?.closed.fulfil();
    this.closed.fulfil();
  }

  #failClose(error) {
    this.#land().reject(error);
    this.#abortRequest?.reject(error);
    this.#abortRequest = null;
    this.#fail(error);
  }

  #fail(error) {
    if (this.state === "writable") this.error(error);
    else this.#finishErroring();
  }

  /** The stream is "erroring" until the sink has finished what it is doing. */
  error(error) {
    if (this.state !== "writable") return;
    this.state = "erroring";
    this.storedError = error;
    if (this.writer !== null) this.writer.ready = this.writer.ready.fail(error);
    this.#advance();
  }

  #finishErroring() {
    const request = this.#abortRequest;
    this.state = "errored";
    this.#abortRequest = null;
    this.#queue = new SizedQueue();
    for (const write of this.#writeRequests.splice(0)) write.reject(this.storedError);
    if (request === null || request.wasErroring) {
      request?.reject(this.storedError);
      this.#rejectClosing();
    } else {
      const settle = (resolver) => (outcome) => this.#rejectClosing(resolver(outcome));
      this.sink.abort(request.reason).then(settle(() => request.resolve()), settle(request.reject));
    }
  }

  #rejectClosing() {
    this.#closeRequest?.reject(this.storedError);
    this.#closeRequest = null;
    this.closed.fail(this.storedError);
    this.writer?.closed.fail(this.storedError);
  }
}

class WriterSlots {
  ready = new Notice();
  closed = new Notice();

  constructor(stream) {
    if (stream.writer !== null) throw invalidState("WritableStream is locked");
    this.stream = stream;
    stream.writer = this;
    if (stream.state.startsWith("error")) this.ready.fail(stream.storedError);
    else if (stream.state === "closed" || stream.isClosing || !stream.hasBackpressure) this.ready.fulfil();
    if (stream.state === "closed") this.closed.fulfil();
    if (stream.state === "errored") this.closed.fail(stream.storedError);
  }

  release() {
    if (this.stream === null) return;
    const error = invalidState("Writer has been released");
    this.ready = this.ready.fail(error);
    this.closed = this.closed.fail(error);
    this.stream = this.stream.writer = null;
  }
}

module.exports = { WritableSlots, WriterSlots };
