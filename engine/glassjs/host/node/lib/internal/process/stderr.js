// `process.stderr`. It is made as this file loads, so that to read the property changes nothing.
"use strict";

exports.stderr = require("internal/process/output").standardOutput(2);
