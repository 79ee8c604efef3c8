// `emitDecoratorMetadata`. It does nothing unless a library such as reflect-metadata is loaded.
"use strict";

({
  metadataDecorator(key, value) {
    return typeof Reflect.metadata === "function" ? Reflect.metadata(key, value) : undefined;
  },
});
