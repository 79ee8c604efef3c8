// Array.prototype.findLast
"use strict";

({
  findLast(callback, thisArg) {
    const array = $arrayReceiver(this, "findLast");
    const length = $lengthOf(array);
    $requireCallable(callback);
    for (let i = length - 1; i >= 0; i--) {
      const value = array[i];
      if ($call(callback, thisArg, value, i, array)) return value;
    }
    return undefined;
  },
});
