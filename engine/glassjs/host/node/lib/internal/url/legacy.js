// `url.parse`, `url.format` and `url.resolve`, whose URLs are plain records.
"use strict";

const { checkObject, checkString, invalidArgument } = require("binding/errors");
const binding = require("binding/legacy_url");

const FIELDS = "protocol slashes auth host port hostname hash search query pathname path href".split(" ");
const PRIMARY_FIELDS = FIELDS.filter((name) => !["query", "path", "href"].includes(name));

function Url() {
  for (const name of FIELDS) this[name] = null;
}

/** Sets the fields, and those that follow from them. */
function fill(url, parts, parsesQuery) {
  for (const name of PRIMARY_FIELDS) url[name] = parts[name] ?? null;
  const query = url.search?.slice(1) ?? null;
  url.query = parsesQuery ? require("querystring").parse(query) : query;
  url.path = (url.pathname ?? "") + (url.search ?? "") || null;
  url.href = formatRecord(url);
  return url;
}

function primaryParts(url) {
  const textOf = (name) => (name === "slashes" ? Boolean(url[name]) : `${url[name]}`);
  return Object.fromEntries(PRIMARY_FIELDS.filter((name) => url[name]).map((name) => [name, textOf(name)]));
}

const startingWith = (mark, text) => (!text || text.startsWith(mark) ? text : mark + text);

function formatHost({ auth, host, hostname, port }) {
  if (!host && !hostname) return "";
  const login = auth ? `${binding.escapeAuth(`${auth}`)}@` : "";
  if (host) return login + host;
  const needsBrackets = hostname.includes(":") && !hostname.startsWith("[");
  return login + (needsBrackets ? `[${hostname}]` : hostname) + (port ? `:${port}` : "");
}

function formatRecord(url) {
  const protocol = url.protocol ? `${url.protocol}`.replace(/:?$/, ":") : "";
  let host = formatHost(url);
  let pathname = `${url.pathname || ""}`.replace(/[#?]/g, encodeURIComponent);
  if (url.slashes || (host && binding.isSlashed(protocol))) {
    host = `//${host}`;
    pathname = startingWith("/", pathname);
  } else if (protocol === "file:") {
    host = "//";
  }
  const hasQuery = typeof url.query === "object" && url.query !== null;
  const search = `${url.search || (hasQuery ? require("querystring").stringify(url.query) : "")}`;
  const end = startingWith("?", search.replaceAll("#", "%23")) + startingWith("#", `${url.hash || ""}`);
  return protocol + host + pathname + end;
}

Object.assign(Url.prototype, {
  parse(text, parsesQuery = false, slashesDenoteHost = false) {
    const parts = binding.parse(checkString("url", text), Boolean(slashesDenoteHost));
    if (parts === undefined) throw require("internal/url/url").invalidURL(text);
    return fill(this, parts, parsesQuery);
  },

  format() {
    return formatRecord(this);
  },

  resolve(reference) {
    return this.resolveObject(reference).href;
  },

  resolveObject(reference) {
    return fill(new Url(), binding.resolve(primaryParts(this), primaryParts(parse(reference, false, true))), false);
  },
});

function parse(url, parsesQuery, slashesDenoteHost) {
  return url instanceof Url ? url : new Url().parse(url, parsesQuery, slashesDenoteHost);
}

function formatStandard(url, options) {
  const { auth = true, fragment = true, search = true, unicode = false } = checkObject("options", options || {});
  const copy = new (require("internal/url/url").URL)(url.href);
  if (!auth) copy.username = copy.password = "";
  if (!fragment) copy.hash = "";
  if (!search) copy.search = "";
  const { href, hostname } = copy;
  if (!unicode || !hostname.includes("xn--")) return href;
  const start = copy.username || copy.password ? href.indexOf("@") + 1 : href.indexOf("//") + 2;
  return href.slice(0, start) + require("binding/url").domainToUnicode(hostname) + href.slice(start + hostname.length);
}

function format(url, options) {
  if (typeof url === "string") return parse(url).href;
  if (typeof url !== "object" || url === null) throw invalidArgument("urlObject", "one of type object or string", url);
  return url[Symbol.toStringTag] === "URL" ? formatStandard(url, options) : formatRecord(url);
}

const resolve = (base, reference) => parse(base, false, true).resolve(reference);
const resolveObject = (base, reference) => (base ? parse(base, false, true).resolveObject(reference) : reference);

module.exports = { Url, format, parse, resolve, resolveObject };
