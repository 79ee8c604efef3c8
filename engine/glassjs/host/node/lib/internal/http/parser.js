// Splits the bytes of a connection into messages. The syntax is in Python; this keeps the place between two chunks.
"use strict";

const { Buffer } = require("binding/buffer");
const { notSupported, checkInteger } = require("binding/errors");
const { AT_SIZE, AT_TRAILERS, CHUNKED, UNTIL_CLOSE, parseChunks, parseHead, parseTrailers } = require("binding/http");

const MAX_HEADER_SIZE = 16 * 1024;

function parseError({ code, reason }, rawPacket) {
  return Object.assign(new Error(`Parse Error: ${reason}`), { code, reason, rawPacket });
}

/** The options of a server or a request that bear on parsing. */
function parsingOptions(options) {
  if (options.insecureHTTPParser) throw notSupported("the option 'insecureHTTPParser'");
  const { maxHeaderSize, joinDuplicateHeaders } = options;
  if (maxHeaderSize !== undefined) checkInteger("maxHeaderSize", maxHeaderSize, 0);
  return { maxHeaderSize, joinDuplicateHeaders };
}

/**
 * The receiver has `onHead(head)`, `onBody(bytes)`, `onComplete(trailers)` and `onFault(error)`. A program may survive
 * a throw from one of them, so the state is brought up to date before each is called.
 */
class Parser {
  #receiver;
  #isRequest;
  #sizeLimit;
  #length = 0; // what is left of the body, or CHUNKED or UNTIL_CLOSE; 0 between messages
  #chunkLeft = AT_SIZE;
  #rest = null;
  #isInMessage = false;
  #isStopped = false;

  constructor(receiver, isRequest, sizeLimit) {
    this.#receiver = receiver;
    this.#isRequest = isRequest;
    this.#sizeLimit = Number(sizeLimit) || MAX_HEADER_SIZE;
  }

  get isIdle() {
    return this.#length === 0 && this.#rest === null;
  }

  /** For `onHead`: this message has no body, whatever its fields say. */
  skipBody() {
    this.#length = 0;
  }

  feed(chunk) {
    if (this.#isInMessage && this.#length === 0) this.#complete();
    if (this.#isStopped) return;
    this.#rest = this.#rest === null ? chunk : Buffer.concat([this.#rest, chunk]);
    let canGoOn = true;
    while (canGoOn && this.#rest !== null) {
      if (this.#length === 0) canGoOn = this.#readHead();
      else if (this.#length !== CHUNKED) canGoOn = this.#readBody();
      else canGoOn = this.#chunkLeft === AT_TRAILERS ? this.#readTrailers() : this.#readChunks();
    }
  }

  /** The peer has ended its side. Gives an error if that was in the middle of a message. */
  finish() {
    if (this.#isStopped) return undefined;
    if (this.#length === UNTIL_CLOSE) this.#complete();
    const isClean = this.#length === 0 && !this.#rest?.toString("latin1").trim();
    this.stop();
    return isClean ? undefined : parseError({ code: "HPE_INVALID_EOF_STATE", reason: "Invalid EOF state" });
  }

  /** Gives the bytes that have not been parsed. */
  stop() {
    const rest = this.#rest ?? Buffer.alloc(0);
    this.#isStopped = true;
    this.#rest = null;
    return rest;
  }

  #consume(size) {
    this.#rest = size === this.#rest.length ? null : this.#rest.subarray(size);
  }

  /** Whether a parser's answer is a result. */
  #accepts(answer) {
    if (answer?.code !== undefined) this.#receiver.onFault(parseError(answer, this.stop()));
    return answer !== undefined && !this.#isStopped;
  }

  #complete(trailers) {
    this.#length = 0;
    this.#chunkLeft = AT_SIZE;
    this.#isInMessage = false;
    if (!this.#isStopped) this.#receiver.onComplete(trailers);
  }

  #readHead() {
    const answer = parseHead(this.#rest, this.#isRequest, this.#sizeLimit);
    if (!this.#accepts(answer)) return false;
    this.#consume(answer[0]);
    const head = {
      methodOrStatus: answer[1],
      targetOrReason: answer[2],
      version: answer[3],
      fields: answer[4],
      bodyLength: answer[5],
      keepsAlive: answer[6],
      isUpgrade: answer[7],
    };
    this.#isInMessage = true;
    this.#length = head.bodyLength;
    this.#receiver.onHead(head);
    if (this.#length === 0) this.#complete();
    return true;
  }

  #readBody() {
    const isLast = this.#length !== UNTIL_CLOSE && this.#length <= this.#rest.length;
    const piece = isLast && this.#length < this.#rest.length ? this.#rest.subarray(0, this.#length) : this.#rest;
    this.#consume(piece.length);
    if (this.#length !== UNTIL_CLOSE) this.#length -= piece.length;
    this.#receiver.onBody(piece);
    if (isLast) this.#complete();
    return true;
  }

  #readChunks() {
    const answer = parseChunks(this.#rest, this.#chunkLeft);
    if (!this.#accepts(answer)) return false;
    this.#consume(answer[0]);
    this.#chunkLeft = answer[1];
    for (const piece of answer[2]) if (!this.#isStopped) this.#receiver.onBody(piece);
    return this.#chunkLeft === AT_TRAILERS;
  }

  #readTrailers() {
    const answer = parseTrailers(this.#rest, this.#sizeLimit);
    if (!this.#accepts(answer)) return false;
    this.#consume(answer[0]);
    this.#complete(answer[1]);
    return true;
  }
}

module.exports = { MAX_HEADER_SIZE, Parser, parseError, parsingOptions };
