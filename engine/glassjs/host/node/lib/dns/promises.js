// node:dns/promises
"use strict";

const { getDefaultResultOrder, lookup: lookupWithCallback, setDefaultResultOrder } = require("dns");

function lookup(hostname, options) {
  let settle;
  lookupWithCallback(hostname, options, (...outcome) => settle(...outcome)); // a wrong argument throws, as in Node
  return new Promise((resolve, reject) => {
    settle = (error, address, family) =>
      error ? reject(error) : resolve(options?.all ? address : { address, family });
  });
}

module.exports = { lookup, getDefaultResultOrder, setDefaultResultOrder };
