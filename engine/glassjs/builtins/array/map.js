// Array.prototype.map
"use strict";

({
  map(callback, thisArg) {
    const array = $arrayReceiver(this, "map");
    const length = $lengthOf(array);
    $requireCallable(callback);
    const result = $speciesCreate(array, length);
    for (let i = 0; i < length; i++) {
      if (i in array) {
        $defineElement(result, i, $call(callback, thisArg, array[i], i, array));
      } else {
        i += $countHoles(array, i + 1, length, 1);
      }
    }
    return result;
  },
});
