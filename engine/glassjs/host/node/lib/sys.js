// node:sys, the first name of node:util.
"use strict";

module.exports = require("util");
