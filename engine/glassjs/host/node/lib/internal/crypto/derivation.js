// Key derivation: PBKDF2, scrypt and HKDF.
"use strict";

const binding = require("binding/crypto");
const { checkInteger, codedError, outOfRange } = require("binding/errors");
const { LARGEST_INT32, bytesOf, fixedDigestOf, withCallback } = require("internal/crypto/arguments");

const MATERIAL_TYPES = "of type string or an instance of SecretKeyObject, ArrayBuffer, TypedArray, DataView, or Buffer";
const SCRYPT_PARAMETERS = [
  ["N", "cost", 16384],
  ["r", "blockSize", 8],
  ["p", "parallelization", 1],
];

const lengthOf = (name, length) => checkInteger(name, length, 0, LARGEST_INT32);

function pbkdf2Sync(password, salt, iterations, keylen, digest) {
  const secrets = [bytesOf("password", password), bytesOf("salt", salt)];
  const counts = [checkInteger("iterations", iterations, 1, LARGEST_INT32), lengthOf("keylen", keylen)];
  return binding.pbkdf2(fixedDigestOf("digest", digest)[0], ...secrets, ...counts);
}

function scryptSync(password, salt, keylen, options) {
  const values = [bytesOf("password", password), bytesOf("salt", salt), lengthOf("keylen", keylen)];
  for (const [short, long, usual] of SCRYPT_PARAMETERS) {
    if (options?.[short] !== undefined && options[long] !== undefined) {
      throw codedError(Error, "ERR_CRYPTO_SCRYPT_INVALID_PARAMETER", "Invalid scrypt parameter");
    }
    const name = options?.[long] === undefined ? short : long;
    values.push(checkInteger(name, options?.[name] ?? 0, 0, 2 ** 32 - 1) || usual);
  }
  const key = binding.scrypt(...values, checkInteger("maxmem", options?.maxmem ?? 0, 0) || 32 << 20);
  if (key === undefined) throw codedError(RangeError, "ERR_CRYPTO_INVALID_SCRYPT_PARAMS", "Invalid scrypt params");
  return key;
}

function hkdfSync(digest, ikm, salt, info, length) {
  const [name, size] = fixedDigestOf("digest", digest);
  const material = bytesOf("ikm", require("internal/crypto/keys").secretOf(ikm), undefined, MATERIAL_TYPES);
  const [saltBytes, infoBytes] = [bytesOf("salt", salt), bytesOf("info", info)];
  if (infoBytes.length > 1024) throw outOfRange("info", "must not contain more than 1024 bytes", infoBytes.length);
  if (lengthOf("length", length) > 255 * size) {
    throw codedError(RangeError, "ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length");
  }
  return binding.hkdf(name, material, saltBytes, infoBytes, length).buffer;
}

module.exports = {
  hkdfSync,
  pbkdf2Sync,
  scryptSync,
  hkdf: withCallback(hkdfSync),
  pbkdf2: withCallback(pbkdf2Sync),
  scrypt: withCallback(scryptSync),
};
