// Array.prototype.findLastIndex
"use strict";

({
  findLastIndex(callback, thisArg) {
    const array = $arrayReceiver(this, "findLastIndex");
    const length = $lengthOf(array);
    $requireCallable(callback);
    for (let i = length - 1; i >= 0; i--) {
      const value = array[i];
      if ($call(callback, thisArg, value, i, array)) return i;
    }
    return -1;
  },
});
