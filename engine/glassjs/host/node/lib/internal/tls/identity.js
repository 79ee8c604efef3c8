// Whether a certificate is for a host, by RFC 6125.
"use strict";

const { codedError } = require("binding/errors");
const { ipNumber } = require("binding/net");
const { isIP } = require("internal/net/addresses");

const labelsOf = (name) =>
  name
    .replace(/\.$/, "")
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    .split(".");

/** A wildcard may stand only in the first label, and not directly under a top-level domain. */
function matches(host, pattern) {
  const [[first, ...rest], [wanted, ...wantedRest]] = [labelsOf(host), labelsOf(pattern)];
  if (/[^!-~]/.test(pattern) || !first || wantedRest.includes("") || rest.join(".") !== wantedRest.join("."))
    return false;
  const parts = wanted.split("*");
  if (parts.length === 1 || wanted.includes("xn--")) return first === wanted;
  if (parts.length > 2 || wantedRest.length < 2) return false;
  return first.length >= wanted.length - 1 && first.startsWith(parts[0]) && first.endsWith(parts[1]);
}

function mismatch(host, { subject, subjectaltname }) {
  const entries = subjectaltname?.split(", ") ?? [];
  const named = (kind) => entries.filter((entry) => entry.startsWith(kind)).map((entry) => entry.slice(kind.length));
  if (isIP(host)) {
    const addresses = named("IP Address:").filter(isIP);
    if (addresses.map((address) => ipNumber(address)).includes(ipNumber(host))) return null;
    return `IP: ${host} is not in the cert's list: ${addresses.join(", ")}`;
  }
  const names = named("DNS:");
  const candidates = names.length > 0 ? names : [subject?.CN ?? []].flat();
  if (candidates.some((pattern) => matches(host, pattern))) return null;
  if (names.length > 0) return `Host: ${host}. is not in the cert's altnames: ${subjectaltname}`;
  return subject?.CN ? `Host: ${host}. is not cert's CN: ${subject.CN}` : "Cert does not contain a DNS name";
}

function checkServerIdentity(hostname, cert) {
  const host = `${hostname}`.replace(/\.$/, "");
  const reason = mismatch(host, cert);
  if (reason === null) return undefined;
  const message = `Hostname/IP does not match certificate's altnames: ${reason}`;
  return Object.assign(codedError(Error, "ERR_TLS_CERT_ALTNAME_INVALID", message), { reason, host, cert });
}

module.exports = { checkServerIdentity };
