// `import * as` in CommonJS, with `esModuleInterop`.
"use strict";

({
  importStar(module) {
    if (module?.__esModule) return module;
    const namespace = {};
    const names = module === undefined || module === null ? [] : $objectGetOwnPropertyNames(module);
    for (let index = 0; index < names.length; index++) {
      const name = names[index];
      if (name !== "default") $exportGetter(namespace, name, () => module[name]);
    }
    return $objectDefineProperty(namespace, "default", { value: module, enumerable: true });
  },
});
