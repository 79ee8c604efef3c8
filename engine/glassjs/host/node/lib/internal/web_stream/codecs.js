// The ready-made pairs of web streams that encode, decode, compress and decompress.
"use strict";

const { TextDecoder, TextEncoder } = require("binding/text");
const { invalidValue } = require("binding/errors");
const { defineInterface } = require("internal/web_idl");
const { SLOTS, attachSlots } = require("internal/web_stream/base");
const { TransformStream } = require("internal/web_stream/transform");

/** `convert(chunk)` and `finish()` give what is read next, which may be empty. */
function converting(convert, finish) {
  const give = (controller, result) => result.length > 0 && controller.enqueue(result);
  const { readable, writable } = new TransformStream({
    transform: (chunk, controller) => give(controller, convert(chunk)),
    flush: (controller) => give(controller, finish()),
  });
  return { readable, writable };
}

class TextEncoderStream {
  constructor() {
    const encoder = new TextEncoder();
    let held = ""; // the first half of a surrogate pair
    function encode(chunk) {
      const text = `${held}${chunk}`;
      held = (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800 ? text.at(-1) : "";
      return encoder.encode(text.slice(0, text.length - held.length));
    }
    attachSlots(this, { ...converting(encode, () => encoder.encode(held)), encoding: "utf-8" });
  }
}

class TextDecoderStream {
  constructor(label = "utf-8", options = {}) {
    const decoder = new TextDecoder(label, options);
    const { encoding, fatal, ignoreBOM } = decoder;
    const pair = converting((chunk) => decoder.decode(chunk, { stream: true }), () => decoder.decode());
    attachSlots(this, { ...pair, encoding, fatal, ignoreBOM });
  }
}

const FORMATS = {
  __proto__: null,
  deflate: ["Deflate", "Inflate"],
  "deflate-raw": ["DeflateRaw", "InflateRaw"],
  gzip: ["Gzip", "Gunzip"],
};

function zlibPair(format, direction) {
  if (!(format in FORMATS)) throw invalidValue("format", format);
  return require("internal/stream/web_adapters").duplexToWeb(new (require("zlib")[FORMATS[format][direction]])());
}

class CompressionStream {
  constructor(format) {
    attachSlots(this, zlibPair(format, 0));
  }
}

class DecompressionStream {
  constructor(format) {
    attachSlots(this, zlibPair(format, 1));
  }
}

function definePair(Interface, ...settings) {
  const names = [...settings, "readable", "writable"];
  for (const name of names) {
    function get() {
      return this[SLOTS][name];
    }
    Object.defineProperty(Interface.prototype, name, { get, configurable: true });
  }
  defineInterface(Interface, names);
}

definePair(TextEncoderStream, "encoding");
definePair(TextDecoderStream, "encoding", "fatal", "ignoreBOM");
definePair(CompressionStream);
definePair(DecompressionStream);

module.exports = { CompressionStream, DecompressionStream, TextDecoderStream, TextEncoderStream };
