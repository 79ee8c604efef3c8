// The body of a `Request` or a `Response`. It becomes a web stream only if the program asks for one.
"use strict";

const { Buffer } = require("binding/buffer");
const { TextDecoder } = require("binding/text");
const { WEB_DISTURBED } = require("internal/stream/status");

const BODY = Symbol("body"); // a `Body`, or null

/** It has `bytes`, which can be sent again after a redirect, or else a `readable` of Node's or a web `stream`. */
class Body {
  #isRead = false;

  constructor({ bytes, readable, stream }) {
    this.bytes = bytes;
    this.readable = readable;
    this.stream = stream;
  }

  get isUsed() {
    return this.#isRead || Boolean(this.stream?.[WEB_DISTURBED]);
  }

  get isUnusable() {
    return this.isUsed || Boolean(this.stream?.locked);
  }

  toStream() {
    if (this.stream !== undefined) return this.stream;
    const { ReadableStream } = require("stream/web");
    if (this.#isRead) (this.stream = new ReadableStream()).getReader();
    else
      this.stream = this.readable
        ? streamOf(this.readable)
        : new (require("internal/blob").Blob)([this.bytes]).stream();
    return this.stream;
  }

  /** Another body takes the content over, and this one counts as used. */
  transfer() {
    const stream = this.bytes ? undefined : this.toStream().pipeThrough(new (require("stream/web").TransformStream)());
    this.#isRead = true;
    return new Body({ bytes: this.bytes, stream });
  }

  clone() {
    if (this.bytes) return new Body({ bytes: this.bytes });
    const [kept, stream] = this.toStream().tee();
    this.stream = kept;
    return new Body({ stream });
  }

  async readAll() {
    this.#isRead = true;
    if (this.stream === undefined) return this.bytes ?? collect(this.readable);
    const [reader, chunks] = [this.stream.getReader(), []];
    for (let next = await reader.read(); !next.done; next = await reader.read()) chunks.push(checkChunk(next.value));
    return Buffer.concat(chunks);
  }
}

function checkChunk(chunk) {
  if (chunk instanceof Uint8Array) return chunk;
  throw new TypeError("Received non-Uint8Array chunk");
}

function collect(readable) {
  const chunks = [];
  return new Promise((resolve, reject) => {
    if (readable.errored) reject(readable.errored);
    readable
      .on("data", (chunk) => chunks.push(chunk))
      .on("error", reject)
      .on("end", () => resolve(Buffer.concat(chunks)));
  });
}

/** The chunks are strings or bytes. */
function streamOf(iterable) {
  const iterator = iterable[Symbol.asyncIterator]();
  async function pull(controller) {
    const { done, value } = await iterator.next();
    if (done) controller.close();
    else if (value?.length === 0) await pull(controller);
    else controller.enqueue(new Uint8Array(typeof value === "string" ? Buffer.from(value) : value));
  }
  async function cancel() {
    iterable.destroy?.(); // an iterator that waits for a chunk would not return until one came
    await iterator.return?.();
  }
  return new (require("stream/web").ReadableStream)({ type: "bytes", pull, cancel });
}

/** `[content, media type]` */
function contentOf(value) {
  if (typeof value === "string") return [{ bytes: Buffer.from(value) }, "text/plain;charset=UTF-8"];
  if (value instanceof ArrayBuffer) return [{ bytes: Buffer.from(new Uint8Array(value)) }];
  if (ArrayBuffer.isView(value))
    return [{ bytes: Buffer.from(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) }];
  switch (value[Symbol.toStringTag]) {
    case "URLSearchParams":
      return [{ bytes: Buffer.from(`${value}`) }, "application/x-www-form-urlencoded;charset=UTF-8"];
    case "FormData": {
      const [bytes, type] = require("internal/fetch/form_data").encodeMultipart(value);
      return [{ bytes }, type];
    }
    case "Blob":
    case "File": {
      const bytes = require("internal/blob").bytesOfBlob(value);
      return [bytes ? { bytes } : { stream: streamOf(value.stream()) }, value.type];
    }
    case "ReadableStream":
      if (value.locked || value[WEB_DISTURBED])
        throw new TypeError("Response body object should not be disturbed or locked");
      return [{ stream: value }];
    default:
      return typeof value[Symbol.asyncIterator] === "function" ? [{ stream: streamOf(value) }] : contentOf(`${value}`);
  }
}

/** Also gives the headers the body's type, unless they have one. */
function extractBody(value, headers) {
  const [content, type] = contentOf(value);
  if (type && !headers.has("content-type")) headers.append("content-type", type);
  return new Body(content);
}

async function consume(owner, convert) {
  const body = owner[BODY];
  if (body?.isUnusable) throw new TypeError("Body is unusable: Body has already been read");
  return convert(body === null ? Buffer.alloc(0) : await body.readAll(), owner.headers.get("content-type") ?? "");
}

const decode = (bytes) => new TextDecoder().decode(bytes);

const bodyMembers = {
  get body() {
    return this[BODY]?.toStream() ?? null;
  },
  get bodyUsed() {
    return this[BODY]?.isUsed ?? false;
  },
  arrayBuffer() {
    return consume(this, (bytes) => new Uint8Array(bytes).buffer);
  },
  blob() {
    return consume(
      this,
      (bytes, type) => new (require("internal/blob").Blob)([bytes], { type: type.replace(/;[ \t]+/g, ";") }),
    );
  },
  bytes() {
    return consume(this, (bytes) => new Uint8Array(bytes));
  },
  formData() {
    return consume(this, require("internal/fetch/form_data").decodeForm);
  },
  json() {
    return consume(this, (bytes) => JSON.parse(decode(bytes)));
  },
  text() {
    return consume(this, decode);
  },
};

function includeBody(constructor) {
  Object.defineProperties(constructor.prototype, Object.getOwnPropertyDescriptors(bodyMembers));
}

module.exports = { BODY, Body, extractBody, includeBody };
