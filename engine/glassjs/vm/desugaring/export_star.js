// `export * from` in CommonJS.
"use strict";

({
  exportStar(exports, module) {
    for (const name in module) {
      if (name !== "default" && !$objectHasOwn(exports, name)) $exportGetter(exports, name, () => module[name]);
    }
  },
});
