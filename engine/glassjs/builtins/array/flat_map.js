// Array.prototype.flatMap
"use strict";

({
  flatMap(callback, thisArg) {
    const array = $toObject(this);
    const length = $lengthOf(array);
    $requireMapper(callback);
    const result = $speciesCreate(array, 0);
    let count = 0;
    for (let i = 0; i < length; i++) {
      if (i in array) {
        count = $appendFlat(result, count, $call(callback, thisArg, array[i], i, array));
      } else {
        i += $countHoles(array, i + 1, length, 1);
      }
    }
    return result;
  },
});
