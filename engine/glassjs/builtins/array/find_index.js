// Array.prototype.findIndex
"use strict";

({
  findIndex(callback, thisArg) {
    const array = $arrayReceiver(this, "findIndex");
    const length = $lengthOf(array);
    $requireCallable(callback);
    for (let i = 0; i < length; i++) {
      const value = array[i];
      if ($call(callback, thisArg, value, i, array)) return i;
    }
    return -1;
  },
});
