// Makes a legacy decorator of a method out of one of its parameter.
"use strict";

({
  parameterDecorator(index, decorator) {
    return (target, key) => void decorator(target, key, index);
  },
});
