// Marks CommonJS exports as made from an ES module, and reserves its own names against `export *`.
"use strict";

({
  declareExports(exports, ...names) {
    $objectDefineProperty(exports, "__esModule", { value: true });
    for (let index = 0; index < names.length; index++) exports[names[index]] = undefined;
  },
});
