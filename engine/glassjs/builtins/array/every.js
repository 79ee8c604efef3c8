// Array.prototype.every
"use strict";

({
  every(callback, thisArg) {
    const array = $arrayReceiver(this, "every");
    const length = $lengthOf(array);
    $requireCallable(callback);
    for (let i = 0; i < length; i++) {
      if (i in array) {
        if (!$call(callback, thisArg, array[i], i, array)) return false;
      } else {
        i += $countHoles(array, i + 1, length, 1);
      }
    }
    return true;
  },
});
