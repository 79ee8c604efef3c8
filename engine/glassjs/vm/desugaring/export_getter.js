// Exports a live binding from CommonJS.
"use strict";

({
  exportGetter(exports, name, get) {
    $objectDefineProperty(exports, name, { get, enumerable: true, configurable: true });
  },
});
