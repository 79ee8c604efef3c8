// Array.prototype.filter
"use strict";

({
  filter(callback, thisArg) {
    const array = $arrayReceiver(this, "filter");
    const length = $lengthOf(array);
    $requireCallable(callback);
    const result = $speciesCreate(array, 0);
    let count = 0;
    for (let i = 0; i < length; i++) {
      if (i in array) {
        const value = array[i];
        if ($call(callback, thisArg, value, i, array)) $defineElement(result, count++, value);
      } else {
        i += $countHoles(array, i + 1, length, 1);
      }
    }
    return result;
  },
});
