// node:url: the standard's classes, conversions to and from them, and the older API.
"use strict";

const { invalidArgument, invalidValue } = require("binding/errors");
const binding = require("binding/url");
const { defineLazy } = require("binding/lazy");
const { checkArgumentCount } = require("internal/web_idl");

/** Also true of the URLs of a package such as whatwg-url, but not of those of `url.parse`. */
function isURL(value) {
  return Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);
}

function fileURLToPath(url, options = undefined) {
  if (typeof url !== "string" && !isURL(url)) {
    throw invalidArgument("path", "of type string or an instance of URL", url);
  }
  const href = typeof url === "string" && !/^file:\/\/\/\S*$/.test(url) ? new exports.URL(url).href : (url.href ?? url);
  return binding.pathOfURL(`${href}`, Boolean(options?.windows ?? binding.isWindows));
}

function pathToFileURL(path, options = undefined) {
  if (typeof path !== "string") throw invalidArgument("path", "of type string", path);
  const windows = options?.windows ?? binding.isWindows;
  if (windows && /^\\\\(\\|[^\\]*$)/.test(path)) throw invalidValue("path", path, "Missing UNC resource path");
  let absolute = require(windows ? "path/win32" : "path/posix").resolve(path);
  if (windows) {
    absolute = absolute.replaceAll("\\", "/").replace(/^\/\/\?\/(UNC\/)?/, (_, share) => (share ? "//" : ""));
  }
  if ((windows ? /[\\/]$/ : /\/$/).test(path) && !absolute.endsWith("/")) absolute += "/";
  const start = absolute.startsWith("//") ? "file:" : absolute.startsWith("/") ? "file://" : "file:///";
  const hostEnd = absolute.startsWith("//") ? absolute.indexOf("/", 2) : 0;
  return new exports.URL(start + absolute.slice(0, hostEnd) + binding.escapePath(absolute.slice(hostEnd)));
}

function urlToHttpOptions(url) {
  if (typeof url !== "object" || url === null) throw invalidArgument("url", "of type object", url);
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  const options = { __proto__: null, ...url, protocol, hostname: hostname?.replace(/^\[(.*)\]$/, "$1") };
  Object.assign(options, { hash, search, pathname, path: `${pathname || ""}${search || ""}`, href });
  if (port !== "") options.port = Number(port);
  if (username || password) options.auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  return options;
}

function domainToASCII(domain) {
  checkArgumentCount(arguments.length, "domain");
  return binding.domainToASCII(`${domain}`);
}

function domainToUnicode(domain) {
  checkArgumentCount(arguments.length, "domain");
  return binding.domainToUnicode(`${domain}`);
}

defineLazy(exports, "internal/url/legacy", ["Url", "parse", "resolve", "resolveObject", "format"]);
defineLazy(exports, "internal/url/url", ["URL"]);
defineLazy(exports, "internal/url/search_params", ["URLSearchParams"]);
Object.assign(exports, { domainToASCII, domainToUnicode, pathToFileURL, fileURLToPath, urlToHttpOptions });
