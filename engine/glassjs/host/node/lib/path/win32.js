"use strict";

module.exports = require("binding/modules").win32Path;
