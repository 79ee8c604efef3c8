// Array.prototype.forEach
"use strict";

({
  forEach(callback, thisArg) {
    const array = $arrayReceiver(this, "forEach");
    const length = $lengthOf(array);
    $requireCallable(callback);
    for (let i = 0; i < length; i++) {
      if (i in array) {
        $call(callback, thisArg, array[i], i, array);
      } else {
        i += $countHoles(array, i + 1, length, 1);
      }
    }
  },
});
