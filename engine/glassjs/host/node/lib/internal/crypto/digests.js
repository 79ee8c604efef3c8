// `Hash` and `Hmac`.
"use strict";

const { Buffer } = require("binding/buffer");
const { digestNames, findDigest, finish, start, updated } = require("binding/crypto");
const { checkInteger, checkString, codedError, invalidArgument, invalidValue } = require("binding/errors");
const { LARGEST_INT32, bytesOf, fixedDigestOf } = require("internal/crypto/arguments");

const OWN = Symbol("digest");
const USUAL_LENGTHS = { shake_128: 16, shake_256: 32 };
const KEY_TYPES = "of type string or an instance of ArrayBuffer, Buffer, TypedArray, DataView, KeyObject, or CryptoKey";

/** Both classes are Transform streams. Few uses need that, so it is set up when a stream's member is first read. */
const lazyTransform = new Proxy(
  {},
  {
    getPrototypeOf: () => require("stream").Transform.prototype,
    has: (_, key) => key in require("stream").Transform.prototype,
    get(_, key, receiver) {
      if (key === OWN || key === "then") return undefined;
      const { Transform } = require("stream");
      const own = receiver[OWN];
      if (own === undefined || own.isStream) return Reflect.get(Transform.prototype, key, receiver);
      own.isStream = true;
      Transform.call(receiver, { ...own.options, decodeStrings: false });
      return receiver[key];
    },
    set: (_, key, value, receiver) => Reflect.set(require("stream").Transform.prototype, key, value, receiver),
  },
);

function setUp(object, algorithm, state, length, options) {
  const own = { algorithm, state, length, options, isFinished: false, isStream: false };
  return Object.defineProperty(object, OWN, { value: own });
}

function unfinished({ [OWN]: own }) {
  if (own.isFinished) throw codedError(Error, "ERR_CRYPTO_HASH_FINALIZED", "Digest already called");
  return own;
}

function outputLengthOf([name, size], options) {
  const length = checkInteger(
    "options.outputLength",
    options?.outputLength ?? (size || USUAL_LENGTHS[name]),
    0,
    LARGEST_INT32,
  );
  if (size === 0 || length === size) return length;
  const message = "error:030000B2:digital envelope routines::not XOF or invalid length";
  throw codedError(Error, "ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH", message);
}

function dataOf(name, data, encoding) {
  if (typeof data === "string") return Buffer.from(data, Buffer.isEncoding(encoding) ? encoding : "utf8");
  if (ArrayBuffer.isView(data)) return data;
  throw invalidArgument(name, "of type string or an instance of Buffer, TypedArray, or DataView", data);
}

const encoded = (bytes, encoding) => (Buffer.isEncoding(encoding) ? bytes.toString(encoding) : bytes);

function Hash(name, options) {
  if (!(this instanceof Hash)) return new Hash(name, options);
  const algorithm = findDigest(checkString("algorithm", name));
  if (algorithm === undefined) throw new Error("Digest method not supported");
  return setUp(this, algorithm, start(algorithm[0]), outputLengthOf(algorithm, options), options);
}

function Hmac(name, key, options) {
  if (!(this instanceof Hmac)) return new Hmac(name, key, options);
  const algorithm = fixedDigestOf("hmac", name);
  const secret = typeof key === "string" ? key : require("internal/crypto/keys").secretOf(key);
  const state = start(algorithm[0], bytesOf("key", secret, options?.encoding, KEY_TYPES));
  return setUp(this, algorithm, state, algorithm[1], options);
}

const shared = {
  update(data, encoding) {
    const own = unfinished(this);
    own.state = updated(own.state, dataOf("data", data, encoding));
    return this;
  },

  digest(encoding) {
    if (this[OWN].isFinished && this instanceof Hmac) return encoded(Buffer.alloc(0), encoding);
    const own = unfinished(this);
    own.isFinished = true;
    return encoded(finish(own.state, own.length), encoding);
  },

  _transform(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  },

  _flush(callback) {
    callback(null, finish(this[OWN].state, this[OWN].length));
  },
};

Hash.prototype.copy = function copy(options) {
  const { algorithm, state } = unfinished(this);
  return setUp(Object.create(Hash.prototype), algorithm, state, outputLengthOf(algorithm, options), options);
};

for (const { prototype } of [Hash, Hmac]) Object.setPrototypeOf(Object.assign(prototype, shared), lazyTransform);

function hash(name, input, outputEncoding = "hex") {
  const [algorithm, data] = [findDigest(checkString("algorithm", name)), dataOf("input", input)];
  if (checkString("outputEncoding", outputEncoding) !== "buffer" && !Buffer.isEncoding(outputEncoding)) {
    throw invalidValue("outputEncoding", outputEncoding);
  }
  if (algorithm === undefined) throw new Error(`Digest method ${name} is not supported`);
  return encoded(finish(updated(start(algorithm[0]), data), outputLengthOf(algorithm)), outputEncoding);
}

module.exports = {
  Hash,
  Hmac,
  hash,
  createHash: (name, options) => new Hash(name, options),
  createHmac: (name, key, options) => new Hmac(name, key, options),
  getHashes: () => digestNames(),
};
