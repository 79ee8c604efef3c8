// Array.prototype.some
"use strict";

({
  some(callback, thisArg) {
    const array = $arrayReceiver(this, "some");
    const length = $lengthOf(array);
    $requireCallable(callback);
    for (let i = 0; i < length; i++) {
      if (i in array) {
        if ($call(callback, thisArg, array[i], i, array)) return true;
      } else {
        i += $countHoles(array, i + 1, length, 1);
      }
    }
    return false;
  },
});
