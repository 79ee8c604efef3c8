// `fetch`: it follows redirects, and turns each failure into the standard's TypeError.
"use strict";

const { notSupported } = require("binding/errors");
const { whenAborted } = require("internal/abort");
const { BODY, Body } = require("internal/fetch/body");
const { Headers, addField, fieldsOf } = require("internal/fetch/headers");
const {
  FIELDS,
  NULL_BODY_STATUSES,
  REDIRECT_STATUSES,
  Request,
  immutableResponse,
} = require("internal/fetch/messages");

const MOST_REDIRECTS = 20;
const CREDENTIAL_FIELDS = ["authorization", "proxy-authorization", "cookie"];
const BODY_FIELDS = ["content-encoding", "content-language", "content-location", "content-type", "content-length"];

// The standard's list: ports of protocols, such as SMTP, whose servers could take a request for commands.
const BAD_PORTS =
  `1 7 9 11 13 15 17 19 20 21 22 23 25 37 42 43 53 69 77 79 87 95 101 102 103 104 109 110 111 113 115 117
  119 123 135 137 139 143 161 179 389 427 465 512 513 514 515 526 530 531 532 540 548 554 556 563 587 601 636 989 990
  993 995 1719 1720 1723 2049 3659 4045 4190 5060 5061 6000 6566 6665 6666 6667 6668 6669 6679 6697
  10080`.split(/\s+/);

const network = () => require("internal/fetch/network");
const isHTTP = ({ protocol }) => protocol === "http:" || protocol === "https:";
const withoutFragment = ({ href }) => href.split("#")[0];

function localResponse(location, bytes, fields) {
  const headers = new Headers(fields);
  return immutableResponse(
    { statusText: "OK", headers, type: "basic", url: withoutFragment(location) },
    new Body({ bytes }),
  );
}

function dataResponse({ location }) {
  const [bytes, type] = network().readDataURL(location.href);
  return localResponse(location, bytes, { "content-type": type });
}

function blobResponse({ location, method, headers }) {
  const blob = require("internal/url/object_urls").resolveObjectURL(location.href);
  if (blob === undefined || method !== "GET") throw new Error("invalid method");
  if (headers.has("range")) throw notSupported("a range of an object URL");
  const fields = { "content-length": blob.size, "content-type": blob.type };
  return localResponse(location, require("internal/blob").bytesOfBlob(blob), fields);
}

function networkResponse(message, { location, method, signal }, redirected, type) {
  const { statusCode: status, statusMessage: statusText, rawHeaders } = message;
  const headers = new Headers();
  for (let index = 0; index < rawHeaders.length; index += 2)
    addField(fieldsOf(headers), rawHeaders[index], rawHeaders[index + 1]);
  const hasBody = method !== "HEAD" && !NULL_BODY_STATUSES.includes(status);
  if (!hasBody) message.resume();
  const body = hasBody ? new Body({ readable: network().download(message, signal) }) : null;
  return immutableResponse({ status, statusText, headers, type, url: withoutFragment(location), redirected }, body);
}

/** Points the request at its new location, and gives the body to send there. */
function redirect(fields, body, { statusCode: status, headers }) {
  const target = require("binding/buffer").Buffer.from(headers.location, "latin1").toString();
  const location = new (require("url").URL)(target, fields.location.href);
  if (!isHTTP(location)) throw new Error("URL scheme must be a HTTP(S) scheme");
  if (location.username || location.password) throw new Error("URL cannot contain credentials");
  if (status !== 303 && body && !body.bytes) throw new Error("a stream cannot be sent again after a redirect");
  if (location.origin !== fields.location.origin) {
    if (fields.mode === "same-origin") throw new Error('request mode cannot be "same-origin"');
    for (const name of CREDENTIAL_FIELDS) fields.headers.delete(name);
  }
  fields.location = location;
  if (status === 303 ? fields.method === "HEAD" : status > 303 || fields.method !== "POST") return body;
  fields.method = "GET";
  for (const name of BODY_FIELDS) fields.headers.delete(name);
  return null;
}

async function follow(fields, firstBody) {
  if (fields.location.protocol === "data:") return dataResponse(fields);
  if (fields.location.protocol === "blob:") return blobResponse(fields);
  if (!isHTTP(fields.location)) throw new Error("unknown scheme");
  const { origin } = fields.location;
  let [body, type] = [firstBody, "basic"];
  for (let count = 0; count <= MOST_REDIRECTS; count++) {
    if (BAD_PORTS.includes(fields.location.port)) throw new Error("bad port");
    const message = await network().exchange(fields, body);
    const isRedirect = REDIRECT_STATUSES.includes(message.statusCode) && fields.redirect !== "manual";
    if (count > 0 && fields.location.origin !== origin) type = "cors";
    try {
      if (fields.signal?.aborted) throw fields.signal.reason;
      if (isRedirect && fields.redirect === "error") throw new Error("unexpected redirect");
      if (!isRedirect || message.headers.location === undefined)
        return networkResponse(message, fields, count > 0, type);
      body = redirect(fields, body, message);
    } catch (error) {
      message.destroy();
      throw error;
    }
    if (message.complete) message.resume();
    else message.destroy();
  }
  throw new Error("redirect count exceeded");
}

function fetch(input, init = undefined) {
  return new Promise((resolve, reject) => {
    const { [FIELDS]: fields, [BODY]: body } = new Request(input, init);
    const { signal, integrity, referrer } = fields;
    if (integrity) throw notSupported("the option 'integrity' of fetch");
    if (referrer && referrer !== "about:client")
      throw notSupported("the option 'referrer' of fetch; set the header Referer");
    if (signal?.aborted) throw signal.reason;
    const stopWatching = whenAborted(signal, () => reject(signal.reason));
    follow(fields, body)
      .then(resolve, (cause) => reject(new TypeError("fetch failed", { cause })))
      .then(stopWatching);
  });
}

module.exports = { fetch };
