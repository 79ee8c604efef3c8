// The holder of a default import in CommonJS, with `esModuleInterop`.
"use strict";

({
  importDefault(module) {
    return module?.__esModule ? module : { default: module };
  },
});
