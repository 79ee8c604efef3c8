// One HTTP exchange for `fetch`: the fields it adds, the upload, and the decoded body of the response.
"use strict";

const { Buffer } = require("binding/buffer");
const { whenAborted } = require("internal/abort");
const { fieldsOf, joined } = require("internal/fetch/headers");
const { ClientRequest } = require("internal/http/request");
const { Readable } = require("internal/stream/readable");

const AGENT_FILES = { "http:": "internal/http/agent", "https:": "internal/http/secure_agent" };
const IDLE_TIMEOUT = 4000;
const SILENCE_TIMEOUT = 300_000;
const READ_AHEAD = 64 * 1024; // a body of this size frees its connection even if nobody reads it
const MOST_CODINGS = 5;
const agents = {};

const failure = (message, code) => Object.assign(new Error(message), { code });

function fieldsToSend({ location, headers, mode, cache, method }, body) {
  const fields = new Map([
    ["host", ["host", location.host]],
    ["connection", ["connection", method === "HEAD" ? "close" : "keep-alive"]],
  ]);
  const byDefault = (name, value) => fields.has(name) || fields.set(name, [name, value]);
  for (const [key, field] of fieldsOf(headers)) if (key !== "host") fields.set(key, [field.name, joined(key, field)]);
  for (const name of ["transfer-encoding", "keep-alive", "upgrade", "expect"]) {
    if (fields.has(name)) throw failure(`invalid ${name} header`, "UND_ERR_INVALID_ARG");
  }
  byDefault("accept", "*/*");
  byDefault("accept-language", "*");
  byDefault("sec-fetch-mode", mode);
  byDefault("user-agent", "node");
  if (cache === "no-store" || cache === "reload") byDefault("pragma", "no-cache");
  if (fields.has("pragma") || cache === "no-cache")
    byDefault("cache-control", cache === "no-cache" ? "max-age=0" : "no-cache");
  byDefault("accept-encoding", fields.has("range") ? "identity" : "gzip, deflate");
  if (body === null) fields.delete("content-length");
  if (body?.bytes || (body === null && /^P(?:OST|UT|ATCH)$/.test(method)))
    byDefault("content-length", body?.bytes.length ?? 0);
  else if (body && !fields.has("content-length")) byDefault("transfer-encoding", "chunked");
  return [...fields.values()];
}

async function upload(request, body) {
  if (body === null || body.bytes) return request.end(body?.bytes);
  const reader = body.stream.getReader();
  let resume;
  request
    .on("drain", () => resume?.())
    .on("close", () => {
      resume?.();
      reader.cancel().catch(() => {});
    });
  for (let next = await reader.read(); !next.done && !request.destroyed; next = await reader.read()) {
    if (!request.write(next.value)) await new Promise((resolve) => (resume = resolve));
  }
  return request.destroyed || request.end();
}

/** Leads to the `IncomingMessage`. */
function exchange(fields, body) {
  const { location, method, signal } = fields;
  const { protocol } = location;
  const agent = (agents[protocol] ??= new (require(AGENT_FILES[protocol]).Agent)({
    keepAlive: true,
    timeout: IDLE_TIMEOUT,
  }));
  const host = location.hostname.replace(/^\[(.*)\]$/, "$1");
  const target = { protocol, host, port: location.port, path: location.pathname + location.search };
  return new Promise((resolve, reject) => {
    const headers = fieldsToSend(fields, body);
    const request = new ClientRequest({ ...target, agent, method, headers, timeout: SILENCE_TIMEOUT }, resolve);
    request.strictContentLength = true;
    request.on("error", reject).on(
      "close",
      whenAborted(signal, () => request.destroy()),
    );
    request.on("close", () => request.res?.upgrade && reject(failure("bad upgrade", "UND_ERR_SOCKET")));
    request.on("timeout", () => request.destroy(failure("Headers Timeout Error", "UND_ERR_HEADERS_TIMEOUT")));
    upload(request, body).catch((error) => request.destroy(error));
  });
}

/** "deflate" should have zlib's header, and some servers leave it out. `first` is the first byte of the body. */
function decoderFor(coding, first) {
  const zlib = require("zlib");
  const options = { finishFlush: zlib.constants.Z_SYNC_FLUSH };
  if (coding === "br") throw require("binding/errors").notSupported("a response that is compressed with Brotli");
  if (coding !== "deflate") return zlib.createGunzip(options);
  return (first & 0x0f) === 8 ? zlib.createInflate(options) : zlib.createInflateRaw(options);
}

function codingsOf(message) {
  const codings =
    message.headers["content-encoding"]
      ?.toLowerCase()
      .split(",")
      .map((name) => name.trim()) ?? [];
  if (codings.length > MOST_CODINGS) throw new Error(`too many content-encodings in response: ${codings.length}`);
  return codings.every((name) => ["gzip", "x-gzip", "deflate", "br"].includes(name)) ? codings.reverse() : [];
}

async function* decoded(source, coding) {
  const chunks = source[Symbol.asyncIterator]();
  const { done, value } = await chunks.next();
  if (done) return;
  async function* whole() {
    yield value;
    yield* chunks;
  }
  yield* require("stream").pipeline(whole, decoderFor(coding, value[0]), () => {});
}

/** A stream of the body, which fails with the signal's reason or with a TypeError. */
function download(message, signal) {
  const codings = codingsOf(message);
  const source =
    codings.length === 0 ? message : Readable.from(codings.reduce(decoded, message), { objectMode: false });
  const body = new Readable({
    highWaterMark: READ_AHEAD,
    read: () => source.resume(),
    destroy(error, callback) {
      stopWatching();
      message.destroy();
      callback(error);
    },
  });
  const stopWatching = whenAborted(signal, () => body.destroy(signal.reason));
  const fail = (cause) => body.destroy(new TypeError("terminated", { cause }));
  for (const emitter of new Set([message, source, message.req])) emitter.on("error", fail);
  source.on("data", (chunk) => body.push(chunk) || source.pause()).on("end", () => body.push(null));
  return body.on("error", () => {}); // the reader finds it in `errored`
}

/** `[bytes, media type]` */
function readDataURL(href) {
  const [, header, text] = /^data:([^,]*),([^#]*)/.exec(href) ?? [];
  if (header === undefined) throw new Error("failed to fetch the data URL");
  const content = text.replace(/%[0-9a-f]{2}/gi, (escape) => String.fromCharCode(parseInt(escape.slice(1), 16)));
  const type = header.trim().replace(/; *base64$/i, "");
  const bytes = Buffer.from(type === header.trim() ? content : require("binding/buffer").atob(content), "latin1");
  const whole = type.startsWith(";") ? `text/plain${type}` : type;
  return [
    bytes,
    whole.includes("/") ? whole.replace(/^[^;]*/, (essence) => essence.toLowerCase()) : "text/plain;charset=US-ASCII",
  ];
}

module.exports = { download, exchange, readDataURL };
