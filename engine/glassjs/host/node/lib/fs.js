"use strict";

module.exports = require("binding/modules").fs;
