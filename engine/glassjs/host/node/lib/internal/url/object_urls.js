// Object URLs: names for Blobs, which `fetch` and `resolveObjectURL` look up until they are revoked.
"use strict";

const { invalidArgument } = require("binding/errors");
const { parse } = require("binding/url");
const { bytesOfBlob } = require("internal/blob");
const { checkArgumentCount } = require("internal/web_idl");

const blobs = new Map();

const keyOf = (url) => parse(`${url}`)?.href.split("#")[0];

function createObjectURL(blob) {
  if (bytesOfBlob(blob) === undefined) throw invalidArgument("obj", "an instance of Blob", blob);
  const url = `blob:nodedata:${require("internal/crypto/random").randomUUID()}`;
  blobs.set(url, blob);
  return url;
}

function revokeObjectURL(url) {
  checkArgumentCount(arguments.length, "url");
  blobs.delete(keyOf(url));
}

function resolveObjectURL(url) {
  const blob = blobs.get(keyOf(url));
  return blob?.slice(0, blob.size, blob.type);
}

module.exports = { createObjectURL, resolveObjectURL, revokeObjectURL };
