// `os.constants`.
"use strict";

const binding = require("binding/os");

exports.constants = {
  __proto__: null,
  UV_UDP_REUSEADDR: 4,
  dlopen: { __proto__: null, ...binding.dlopenFlags },
  errno: { __proto__: null, ...binding.errorNumbers },
  signals: Object.freeze({ __proto__: null, ...require("binding/signals").numbers }),
  priority: {
    __proto__: null,
    PRIORITY_LOW: 19,
    PRIORITY_BELOW_NORMAL: 10,
    PRIORITY_NORMAL: 0,
    PRIORITY_ABOVE_NORMAL: -7,
    PRIORITY_HIGH: -14,
    PRIORITY_HIGHEST: -20,
  },
};
