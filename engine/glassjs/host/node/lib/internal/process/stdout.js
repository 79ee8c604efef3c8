// `process.stdout`. It is made as this file loads, so that to read the property changes nothing.
"use strict";

exports.stdout = require("internal/process/output").standardOutput(1);
