// Secret keys. There are no public or private ones.
"use strict";

const { Buffer } = require("binding/buffer");
const { areEqual, randomBytes } = require("binding/crypto");
const { checkInteger, checkObject, checkString, invalidArgument, invalidValue } = require("binding/errors");
const { LARGEST_INT32, bytesOf, withCallback } = require("internal/crypto/arguments");
const { FROM_LIBRARY, checkConstructedByLibrary } = require("internal/web_idl");

const secrets = new WeakMap();

class KeyObject {
  constructor(token, secret) {
    checkConstructedByLibrary(token);
    secrets.set(this, secret);
  }

  get type() {
    return "secret";
  }

  equals(other) {
    if (!secrets.has(other)) throw invalidArgument("otherKeyObject", "an instance of KeyObject", other);
    return areEqual(secrets.get(this), secrets.get(other));
  }
}
Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, { value: "KeyObject", configurable: true });

class SecretKeyObject extends KeyObject {
  get symmetricKeySize() {
    return secrets.get(this).length;
  }

  export(options = {}) {
    const { format = "buffer" } = checkObject("options", options);
    if (format === "buffer") return Buffer.from(secrets.get(this));
    if (format === "jwk") return { kty: "oct", k: secrets.get(this).toString("base64url") };
    throw invalidValue("options.format", format, "must be one of: undefined, 'buffer', 'jwk'");
  }
}

function createSecretKey(key, encoding) {
  const bytes = bytesOf("key", key, encoding, "an instance of ArrayBuffer, Buffer, TypedArray, or DataView");
  return new SecretKeyObject(FROM_LIBRARY, Buffer.from(bytes));
}

function generateKeySync(type, options) {
  checkString("type", type);
  const { length } = checkObject("options", options);
  if (type !== "hmac" && type !== "aes") throw invalidValue("type", type, "must be a supported key type");
  if (type === "aes" && ![128, 192, 256].includes(length)) {
    throw invalidValue("options.length", length, "must be one of: 128, 192, 256");
  }
  return createSecretKey(randomBytes(checkInteger("options.length", length, 8, LARGEST_INT32) >> 3));
}

module.exports = {
  KeyObject,
  createSecretKey,
  generateKeySync,
  generateKey: withCallback(generateKeySync),
  /** The bytes of a key. Any other value is given back. */
  secretOf: (value) => secrets.get(value) ?? value,
};
