// `Request` and `Response` of the Fetch standard.
"use strict";

const { invalidArgument, notSupported } = require("binding/errors");
const { BODY, extractBody, includeBody } = require("internal/fetch/body");
const { Headers, byteString, makeImmutable } = require("internal/fetch/headers");
const { isToken } = require("internal/http/fields");
const { checkArgumentCount, defineInterface } = require("internal/web_idl");

const FIELDS = Symbol("fields");
const NULL_BODY_STATUSES = [101, 204, 205, 304];
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

/** The values of each option of a request; the first is its default. */
const CHOICES = {
  mode: ["cors", "same-origin", "no-cors"],
  credentials: ["same-origin", "omit", "include"],
  cache: ["default", "no-store", "reload", "no-cache", "force-cache", "only-if-cached"],
  redirect: ["follow", "manual", "error"],
  duplex: ["half"],
};
const REQUEST_DEFAULTS = {
  method: "GET",
  destination: "",
  referrer: "about:client",
  referrerPolicy: "",
  integrity: "",
  keepalive: false,
  isReloadNavigation: false,
  isHistoryNavigation: false,
  ...Object.fromEntries(Object.entries(CHOICES).map(([name, values]) => [name, values[0]])),
};

function parseURL(text) {
  try {
    return new (require("url").URL)(text);
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${text}`, { cause });
  }
}

function dictionary(what, init) {
  if (init === undefined || init === null || Object(init) === init) return init ?? {};
  throw new TypeError(`${what}: Expected ${String(init)} to be one of: Null, Undefined, Object.`);
}

function normalMethod(given) {
  const method = byteString(given);
  if (!isToken(method)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  if (/^(?:CONNECT|TRACE|TRACK)$/i.test(method)) throw new TypeError(`'${method}' HTTP method is unsupported.`);
  return /^(?:DELETE|GET|HEAD|OPTIONS|POST|PUT)$/i.test(method) ? method.toUpperCase() : method;
}

function applyOptions(fields, init) {
  if (init.dispatcher) throw notSupported("the option 'dispatcher' of fetch");
  for (const name in CHOICES) {
    if (init[name] === undefined) continue;
    fields[name] = `${init[name]}`;
    if (!CHOICES[name].includes(fields[name])) {
      throw new TypeError(
        `Request constructor: ${fields[name]} is not an accepted type. Expected one of ${CHOICES[name].join(", ")}.`,
      );
    }
  }
  for (const name of ["referrer", "referrerPolicy", "integrity"])
    if (init[name] !== undefined) fields[name] = `${init[name]}`;
  if (init.keepalive !== undefined) fields.keepalive = Boolean(init.keepalive);
  if (init.method !== undefined) fields.method = normalMethod(init.method);
  if (init.signal !== undefined) fields.signal = init.signal ?? undefined;
  if (fields.signal !== undefined && typeof fields.signal.addEventListener !== "function") {
    throw invalidArgument("init.signal", "an instance of AbortSignal", fields.signal);
  }
  fields.headers = new Headers(init.headers ?? fields.headers);
}

function requestBody({ method, headers }, init, inherited) {
  const isGiven = init.body !== undefined && init.body !== null;
  if (!isGiven && inherited === null) return null;
  if (method === "GET" || method === "HEAD") throw new TypeError("Request with GET/HEAD method cannot have body.");
  if (!isGiven) {
    if (inherited.isUnusable)
      throw new TypeError("Cannot construct a Request with a Request object that has already been used.");
    return inherited.transfer();
  }
  const body = extractBody(init.body, headers);
  if (!body.bytes && init.duplex === undefined)
    throw new TypeError("RequestInit: duplex option is required when sending a body.");
  return body;
}

function cloneOf(original, constructor) {
  if (original[BODY]?.isUnusable) throw new TypeError(`${constructor.name}.clone: Body has already been consumed.`);
  const headers = new Headers(original[FIELDS].headers);
  makeImmutable(headers, original[FIELDS].headers);
  const slots = { [FIELDS]: { ...original[FIELDS], headers }, [BODY]: original[BODY]?.clone() ?? null };
  return Object.assign(Object.create(constructor.prototype), slots);
}

class Request {
  constructor(input, options = undefined) {
    checkArgumentCount(arguments.length, "input");
    const init = dictionary("Request constructor", options);
    const isCopy = input instanceof Request;
    const fields = (this[FIELDS] = isCopy
      ? { ...input[FIELDS] }
      : { ...REQUEST_DEFAULTS, location: parseURL(`${input}`) });
    if (fields.location.username || fields.location.password) {
      throw new TypeError(`Request cannot be constructed from a URL that includes credentials: ${input}`);
    }
    applyOptions(fields, init);
    this[BODY] = requestBody(fields, init, isCopy ? input[BODY] : null);
  }

  get url() {
    return this[FIELDS].location.href;
  }

  get signal() {
    return (this[FIELDS].signal ??= new (require("internal/abort_controller").AbortController)().signal);
  }

  clone() {
    return cloneOf(this, Request);
  }
}

/** One that the network, or a static method, has made. */
function immutableResponse(fields, body) {
  const response = new Response();
  makeImmutable(Object.assign(response[FIELDS], fields).headers);
  response[BODY] = body;
  return response;
}

class Response {
  constructor(body = null, options = undefined) {
    const init = dictionary("Response constructor", options);
    const status = init.status === undefined ? 200 : init.status & 0xffff;
    const statusText = byteString(init.statusText ?? "");
    if (status < 200 || status > 599)
      throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    if (/[^\t -~\x80-\xff]/.test(statusText)) throw new TypeError("Invalid statusText");
    if (body !== null && NULL_BODY_STATUSES.includes(status)) {
      throw new TypeError(`Response constructor: Invalid response status code ${status}`);
    }
    const headers = new Headers(init.headers);
    this[FIELDS] = { status, statusText, headers, type: "default", url: "", redirected: false };
    this[BODY] = body === null ? null : extractBody(body, headers);
  }

  static error() {
    return immutableResponse({ type: "error", status: 0 }, null);
  }

  static json(data, init = undefined) {
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError("Value is not JSON serializable");
    const response = new Response(text, init);
    if (!new Headers(init?.headers).has("content-type")) response.headers.set("content-type", "application/json");
    return response;
  }

  static redirect(url, status = 302) {
    const headers = new Headers({ location: parseURL(`${url}`).href });
    if (!REDIRECT_STATUSES.includes(+status)) throw new RangeError(`Invalid status code ${status}`);
    return immutableResponse({ status: +status, headers }, null);
  }

  get ok() {
    return this[FIELDS].status >= 200 && this[FIELDS].status <= 299;
  }

  clone() {
    return cloneOf(this, Response);
  }
}

function defineMessage(constructor, fieldNames, shown) {
  for (const name of fieldNames) {
    const accessor = {
      get() {
        return this[FIELDS][name];
      },
      configurable: true,
    };
    Object.defineProperty(constructor.prototype, name, accessor);
  }
  includeBody(constructor);
  defineInterface(constructor, shown.split(/\s+/));
}

defineMessage(
  Request,
  [...Object.keys(REQUEST_DEFAULTS), "headers"],
  `method url headers destination referrer referrerPolicy mode credentials cache redirect integrity keepalive
  isReloadNavigation isHistoryNavigation signal`,
);
defineMessage(
  Response,
  ["status", "statusText", "headers", "type", "url", "redirected"],
  "status statusText headers body bodyUsed ok redirected type url",
);

module.exports = { FIELDS, NULL_BODY_STATUSES, REDIRECT_STATUSES, Request, Response, immutableResponse };
