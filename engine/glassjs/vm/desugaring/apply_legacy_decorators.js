// Applies TypeScript's `experimentalDecorators`, last first. With no key, they are those of the class.
"use strict";

({
  applyLegacyDecorators(decorators, target, key, hasDescriptor) {
    const isClass = key === undefined;
    let result = isClass ? target : hasDescriptor ? $objectGetOwnPropertyDescriptor(target, key) : undefined;
    for (let index = decorators.length - 2; index >= 0; index -= 2) {
      const decorator = decorators[index];
      if (decorator) result = (isClass ? decorator(result) : decorator(target, key, result)) || result;
    }
    if (!isClass && result) $objectDefineProperty(target, key, result);
    return result;
  },
});
