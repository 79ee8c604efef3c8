// `Blob` and `File`: bytes that never change, with a media type.
"use strict";

const { Buffer } = require("binding/buffer");
const { CLONE } = require("binding/clone");
const { invalidArgument, invalidValue } = require("binding/errors");
const { TextDecoder } = require("binding/text");
const { checkArgumentCount, defineInterface } = require("internal/web_idl");

/** The bytes of a Blob, which the caller must not change. Undefined for any other value. */
let bytesOfBlob;

function bytesOfPart(part, endings) {
  if (part instanceof ArrayBuffer || part instanceof SharedArrayBuffer) return Buffer.from(part);
  if (ArrayBuffer.isView(part)) return Buffer.from(part.buffer, part.byteOffset, part.byteLength);
  const native = (text) => text.replace(/\r?\n/g, require("process").platform === "win32" ? "\r\n" : "\n");
  return bytesOfBlob(part) ?? Buffer.from(endings === "native" ? native(`${part}`) : `${part}`);
}

function mediaType(given) {
  const type = `${given}`;
  return /[^ -~]/.test(type) ? "" : type.toLowerCase();
}

/** Web IDL's [Clamp], which rounds a half to the even neighbour. */
function clamped(given) {
  const number = Number(given) || 0;
  return Math.abs(number % 1) === 0.5 ? 2 * Math.round(number / 2) : Math.round(number);
}

class Blob {
  #bytes;
  #type;

  static {
    bytesOfBlob = (value) => (Object(value) === value && #bytes in value ? value.#bytes : undefined);
  }

  constructor(sources = [], options = undefined) {
    if (typeof sources !== "object" || typeof sources?.[Symbol.iterator] !== "function") {
      throw invalidArgument("sources", "a sequence", sources);
    }
    if (Object(options) !== options && options !== undefined && options !== null) {
      throw invalidArgument("options", "a dictionary", options);
    }
    const { endings = "transparent", type = "" } = options ?? {};
    if (endings !== "transparent" && endings !== "native") throw invalidValue("options.endings", endings);
    this.#bytes = Buffer.concat(Array.from(sources, (part) => bytesOfPart(part, endings)));
    this.#type = mediaType(type);
  }

  get size() {
    return this.#bytes.length;
  }

  get type() {
    return this.#type;
  }

  slice(start = 0, end = this.#bytes.length, type = "") {
    const part = new Blob([], { type });
    part.#bytes = this.#bytes.subarray(clamped(start), clamped(end));
    return part;
  }

  [CLONE]() {
    return new Blob([this], { type: this.#type });
  }

  async arrayBuffer() {
    return new Uint8Array(this.#bytes).buffer;
  }

  async bytes() {
    return new Uint8Array(this.#bytes);
  }

  async text() {
    return new TextDecoder().decode(this.#bytes);
  }

  stream() {
    const pull = (controller) => {
      if (this.#bytes.length > 0) controller.enqueue(this.#bytes);
      controller.close();
    };
    return new (require("stream/web").ReadableStream)({ type: "bytes", pull });
  }
}

class File extends Blob {
  #name;
  #lastModified;

  constructor(fileBits, fileName, options = undefined) {
    checkArgumentCount(arguments.length, "fileBits", "fileName");
    super(fileBits, options);
    this.#name = `${fileName}`.toWellFormed();
    this.#lastModified = options?.lastModified === undefined ? Date.now() : Number(options.lastModified) || 0;
  }

  get name() {
    return this.#name;
  }

  get lastModified() {
    return this.#lastModified;
  }
}

defineInterface(Blob, ["size", "type"]);
defineInterface(File, ["size", "type", "name", "lastModified"]);

module.exports = { Blob, File, bytesOfBlob };
