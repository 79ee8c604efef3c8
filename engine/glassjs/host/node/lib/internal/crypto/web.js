// The web's `crypto`: random values, and `subtle.digest`.
"use strict";

const { codedError, notSupported } = require("binding/errors");
const { complete } = require("binding/loop");
const { DOMException } = require("binding/modules");
const { bufferOn, isBinary } = require("internal/crypto/arguments");
const { randomFillSync, randomUUID } = require("internal/crypto/random");
const { FROM_LIBRARY, checkConstructedByLibrary, defineInterface } = require("internal/web_idl");

const MISSING = "decrypt deriveBits deriveKey encrypt exportKey generateKey importKey sign unwrapKey verify wrapKey";
const typedArrayName = Object.getOwnPropertyDescriptor(
  Object.getPrototypeOf(Int8Array.prototype),
  Symbol.toStringTag,
).get;

class SubtleCrypto {
  constructor(token) {
    checkConstructedByLibrary(token);
  }

  async digest(algorithm, data) {
    if (!isBinary(data)) {
      const reason = "2nd argument is not instance of ArrayBuffer, Buffer, TypedArray, or DataView.";
      throw codedError(TypeError, "ERR_INVALID_ARG_TYPE", `Failed to execute 'digest' on 'SubtleCrypto': ${reason}`);
    }
    const name = `${algorithm?.name ?? algorithm}`;
    if (!/^SHA-(1|256|384|512)$/i.test(name))
      throw new DOMException("Unrecognized algorithm name", "NotSupportedError");
    const { buffer } = require("internal/crypto/digests").hash(name, bufferOn(data), "buffer");
    return new Promise((resolve) => complete(resolve, buffer));
  }
}

for (const name of MISSING.split(" ")) {
  SubtleCrypto.prototype[name] = () => Promise.reject(notSupported(`crypto.subtle.${name}`));
}

const subtle = new SubtleCrypto(FROM_LIBRARY);

class Crypto {
  constructor(token) {
    checkConstructedByLibrary(token);
  }

  get subtle() {
    return subtle;
  }

  getRandomValues(array) {
    if (!/int/i.test(typedArrayName.call(array) ?? "")) {
      throw new DOMException("The data argument must be an integer-type TypedArray", "TypeMismatchError");
    }
    if (array.byteLength > 65536) {
      throw new DOMException("The requested length exceeds 65,536 bytes", "QuotaExceededError");
    }
    return randomFillSync(array);
  }

  randomUUID() {
    return randomUUID();
  }
}

defineInterface(SubtleCrypto);
defineInterface(Crypto);

const crypto = new Crypto(FROM_LIBRARY);

module.exports = { Crypto, SubtleCrypto, crypto, subtle, webcrypto: crypto };
