// `SecureContext`: the keys, authorities and versions with which a TLS session starts.
"use strict";

const { Buffer } = require("binding/buffer");
const { checkString, codedError, invalidArgument, notSupported } = require("binding/errors");
const { checkSettings } = require("binding/tls");

const VERSIONS = ["TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"];
const REFUSED = `ALPNCallback SNICallback clientCertEngine crl dhparam ecdhCurve pfx privateKeyEngine pskCallback
  requestOCSP secureOptions secureProtocol session sigalgs`.split(/\s+/);

let contextCount = 0;

function pemText(name, value) {
  if (!value) return undefined;
  if (Array.isArray(value)) return value.map((item) => pemText(name, item?.pem ?? item) ?? "").join("\n");
  if (typeof value === "string") return value;
  if (ArrayBuffer.isView(value))
    return Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString("latin1");
  throw invalidArgument(`options.${name}`, "of type string or an instance of Buffer, TypedArray, or DataView", value);
}

function checkVersion(version, which) {
  if (VERSIONS.includes(version)) return version;
  throw codedError(
    TypeError,
    "ERR_TLS_INVALID_PROTOCOL_VERSION",
    `"${version}" is not a valid ${which} TLS protocol version`,
  );
}

function tlsError([code, message]) {
  return Object.assign(new Error(message), { code });
}

const optionalString = (name, value) => (value ? checkString(`options.${name}`, value) : undefined);

class SecureContext {
  #fields;

  constructor(options) {
    const refused = REFUSED.find((name) => options[name]);
    if (refused) throw notSupported(`the option '${refused}' of TLS`);
    const { DEFAULT_MAX_VERSION, DEFAULT_MIN_VERSION } = require("tls");
    this.number = ++contextCount;
    this.#fields = [
      ...["ca", "cert", "key"].map((name) => pemText(name, options[name])),
      optionalString("passphrase", options.key?.[0]?.passphrase ?? options.passphrase),
      checkVersion(options.minVersion ?? DEFAULT_MIN_VERSION, "minimum"),
      checkVersion(options.maxVersion ?? DEFAULT_MAX_VERSION, "maximum"),
      optionalString("ciphers", options.ciphers),
    ];
    const failure = checkSettings(this.settings(true, false));
    if (failure) throw tlsError(failure);
  }

  /** As the binding takes them. */
  settings(isServer, verifies, protocols = []) {
    if (!Array.isArray(protocols)) throw notSupported("ALPNProtocols other than an array of strings");
    return [isServer, verifies, ...this.#fields, protocols.map(String)];
  }
}

function createSecureContext(options) {
  return new SecureContext(options ?? {});
}

function contextOf(options) {
  const context = options.secureContext ?? createSecureContext(options);
  if (context instanceof SecureContext) return context;
  throw codedError(TypeError, "ERR_TLS_INVALID_CONTEXT", "context must be a SecureContext");
}

module.exports = { SecureContext, contextOf, createSecureContext, tlsError };
