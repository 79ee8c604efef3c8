// node:stream/web: the streams of the WHATWG standard. Each part is in internal/web_stream/, and loads when it is read.
"use strict";

const { defineLazy } = require("binding/lazy");

const PARTS = {
  readable: [
    "ReadableStream",
    "ReadableStreamDefaultReader",
    "ReadableStreamBYOBRequest",
    "ReadableByteStreamController",
    "ReadableStreamDefaultController",
  ],
  transform: ["TransformStream", "TransformStreamDefaultController"],
  writable: ["WritableStream", "WritableStreamDefaultWriter", "WritableStreamDefaultController"],
  base: ["ByteLengthQueuingStrategy", "CountQueuingStrategy"],
  codecs: ["TextEncoderStream", "TextDecoderStream", "CompressionStream", "DecompressionStream"],
};

for (const [file, names] of Object.entries(PARTS)) defineLazy(exports, `internal/web_stream/${file}`, names);
