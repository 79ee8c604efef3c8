// node:util/types.
"use strict";

const types = require("binding/types");

const hasTag = (value, tag) => typeof value === "object" && value?.[Symbol.toStringTag] === tag;

Object.setPrototypeOf(types, Object.prototype);
types.isKeyObject = (value) => hasTag(value, "KeyObject") && value instanceof require("crypto").KeyObject;
types.isCryptoKey = (value) => hasTag(value, "CryptoKey");

module.exports = types;
