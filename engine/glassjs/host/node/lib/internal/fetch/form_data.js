// `FormData`, and its encoding as multipart/form-data (RFC 7578).
"use strict";

const { Buffer } = require("binding/buffer");
const { newBoundary } = require("binding/http");
const { File, bytesOfBlob } = require("internal/blob");
const { definePairIteration } = require("internal/fetch/headers");
const { INSPECT, checkArgumentCount, defineInterface } = require("internal/web_idl");

const wellFormed = (value) => `${value}`.toWellFormed();

function entryOf(method, values) {
  checkArgumentCount(values.length, "name", "value");
  const [name, value, filename] = values;
  if (bytesOfBlob(value) === undefined) {
    if (values.length > 2)
      throw new TypeError(`Failed to execute '${method}' on 'FormData': parameter 2 is not of type 'Blob'`);
    return [wellFormed(name), wellFormed(value)];
  }
  if (value instanceof File && filename === undefined) return [wellFormed(name), value];
  return [
    wellFormed(name),
    new File([value], filename ?? "blob", { type: value.type, lastModified: value.lastModified }),
  ];
}

class FormData {
  #entries = [];

  constructor(form = undefined) {
    if (form !== undefined)
      throw new TypeError("FormData constructor: Argument 1 could not be converted to: undefined.");
  }

  append(...values) {
    this.#entries.push(entryOf("append", values));
  }

  delete(name) {
    this.#entries = this.#entries.filter(([key]) => key !== wellFormed(name));
  }

  get(name) {
    return this.getAll(name)[0] ?? null;
  }

  getAll(name) {
    const wanted = wellFormed(name);
    return this.#entries.filter(([key]) => key === wanted).map(([, value]) => value);
  }

  has(name) {
    return this.getAll(name).length > 0;
  }

  set(...values) {
    const entry = entryOf("set", values);
    const first = this.#entries.findIndex(([key]) => key === entry[0]);
    this.#entries = this.#entries.filter(([key]) => key !== entry[0]);
    this.#entries.splice(first < 0 ? this.#entries.length : first, 0, entry);
  }

  *entries() {
    for (let index = 0; index < this.#entries.length; index++) yield [...this.#entries[index]];
  }

  [INSPECT](depth, options, inspect) {
    const shown = [...new Set(this.keys())].map((name) => [name, this.getAll(name)]);
    const fields = Object.fromEntries(shown.map(([name, values]) => [name, values.length > 1 ? values : values[0]]));
    return `FormData ${inspect(fields, options)}`;
  }
}

definePairIteration(FormData);
defineInterface(FormData);

const withCRLF = (text) => text.replace(/\r\n?|\n/g, "\r\n");
const escaped = (text) => text.replace(/[\r\n"]/g, encodeURIComponent);
const unescaped = (text) => text.replace(/%(?:0D|0A|22)/gi, decodeURIComponent);

/** `[bytes, media type]` */
function encodeMultipart(form) {
  const boundary = newBoundary();
  const parts = [...form].flatMap(([name, value]) => {
    const start = `--${boundary}\r\nContent-Disposition: form-data; name="${escaped(withCRLF(name))}"`;
    if (typeof value === "string") return [`${start}\r\n\r\n${withCRLF(value)}\r\n`];
    const type = value.type || "application/octet-stream";
    return [`${start}; filename="${escaped(value.name)}"\r\nContent-Type: ${type}\r\n\r\n`, bytesOfBlob(value), "\r\n"];
  });
  const bytes = Buffer.concat([...parts, `--${boundary}--\r\n`].map((part) => Buffer.from(part)));
  return [bytes, `multipart/form-data; boundary=${boundary}`];
}

const malformed = () => new TypeError("Failed to parse body as FormData.");

function parameterOf(text, name) {
  for (const [, key, quoted, bare] of text.matchAll(/;[ \t]*([^=;\s]+)=(?:"([^"]*)"|([^;\s]*))/g)) {
    if (key.toLowerCase() === name) return quoted ?? bare;
  }
  return undefined;
}

function appendPart(form, part) {
  const headEnd = part.indexOf("\r\n\r\n");
  const head = part.toString("utf8", 0, Math.max(headEnd, 0));
  const disposition = /^content-disposition:[ \t]*form-data(.*)/im.exec(head)?.[1] ?? "";
  const [name, filename] = ["name", "filename"].map((key) => parameterOf(disposition, key));
  if (name === undefined) throw malformed();
  const [content, type] = [part.subarray(headEnd + 4), /^content-type:[ \t]*(.*)/im.exec(head)?.[1] ?? "text/plain"];
  form.append(
    unescaped(name),
    filename === undefined ? content.toString() : new File([content], unescaped(filename), { type }),
  );
}

function decodeMultipart(content, type) {
  const boundary = parameterOf(type, "boundary");
  const [form, bytes] = [new FormData(), Buffer.concat([Buffer.from("\r\n"), content])];
  const delimiter = Buffer.from(`\r\n--${boundary}`, "latin1");
  for (let position = boundary ? bytes.indexOf(delimiter) : -1; position >= 0;) {
    const start = position + delimiter.length;
    if (bytes.toString("latin1", start, start + 2) === "--") return form;
    position = bytes.indexOf(delimiter, start);
    if (position >= 0) appendPart(form, bytes.subarray(start, position));
  }
  throw malformed();
}

function decodeForm(bytes, type) {
  if (/^multipart\/form-data\b/i.test(type)) return decodeMultipart(bytes, type);
  if (!/^application\/x-www-form-urlencoded\b/i.test(type)) {
    throw new TypeError('Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".');
  }
  const form = new FormData();
  for (const [name, value] of new (require("url").URLSearchParams)(`&${bytes}`)) form.append(name, value);
  return form;
}

module.exports = { FormData, decodeForm, encodeMultipart };
