// node:crypto: digests, random values, key derivation and secret keys. Each part loads when it is first used.
"use strict";

const { codedError } = require("binding/errors");
const { defineLazy } = require("binding/lazy");

const FUNCTIONS = {
  digests: "createHash createHmac getHashes hash",
  random: "randomBytes randomFill randomFillSync randomInt randomUUID",
  derivation: "hkdf hkdfSync pbkdf2 pbkdf2Sync scrypt scryptSync",
  keys: "createSecretKey generateKey generateKeySync",
};

// Plain properties, since tests replace them with stubs.
for (const [part, names] of Object.entries(FUNCTIONS)) {
  for (const name of names.split(" ")) {
    const call = (...values) => require(`internal/crypto/${part}`)[name](...values);
    exports[name] = Object.defineProperty(call, "name", { value: name });
  }
}

function timingSafeEqual(buf1, buf2) {
  const { isBinary } = require("internal/crypto/arguments");
  for (const [name, value] of Object.entries({ buf1, buf2 })) {
    const message = `The "${name}" argument must be an instance of ArrayBuffer, Buffer, TypedArray, or DataView.`;
    if (!isBinary(value)) throw codedError(TypeError, "ERR_INVALID_ARG_TYPE", message);
  }
  if (buf1.byteLength === buf2.byteLength) return require("binding/crypto").areEqual(buf1, buf2);
  throw codedError(RangeError, "ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH", "Input buffers must have the same byte length");
}

Object.assign(exports, {
  timingSafeEqual,
  getRandomValues: (array) => exports.webcrypto.getRandomValues(array),
  getFips: () => 0,
});
for (const name of ["pseudoRandomBytes", "prng", "rng"]) {
  Object.defineProperty(exports, name, { value: exports.randomBytes, writable: true, configurable: true });
}
defineLazy(exports, "internal/crypto/digests", ["Hash", "Hmac"]);
defineLazy(exports, "internal/crypto/keys", ["KeyObject"]);
defineLazy(exports, "internal/crypto/web", ["subtle", "webcrypto"]);
defineLazy(exports, "internal/crypto/constants", ["constants"]);
