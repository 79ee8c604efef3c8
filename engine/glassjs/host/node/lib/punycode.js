// node:punycode: Unicode labels of domain names in ASCII.
"use strict";

const codec = require("binding/punycode");

const PREFIX = "xn--";

const encode = (text) => codec.encode(`${text}`);
const decode = (text) => codec.decode(`${text}`);

/** The local part of an email address stays as it is. */
function mapLabels(text, convert) {
  const start = text.indexOf("@") + 1;
  return text.slice(0, start) + text.slice(start).split(/[.\u3002\uff0e\uff61]/).map(convert).join(".");
}

module.exports = {
  version: "2.1.0",
  ucs2: {
    decode: (text) => Array.from(text, (character) => character.codePointAt(0)),
    encode: (codePoints) => String.fromCodePoint(...codePoints),
  },
  decode,
  encode,
  toASCII: (text) => mapLabels(text, (label) => (/[\x7f-\uffff]/.test(label) ? PREFIX + encode(label) : label)),
  toUnicode: (text) =>
    mapLabels(text, (label) => (label.startsWith(PREFIX) ? decode(label.slice(PREFIX.length).toLowerCase()) : label)),
};
