// Array.prototype.reduce
"use strict";

({
  reduce(callback, total) {
    const array = $arrayReceiver(this, "reduce");
    const length = $lengthOf(array);
    $requireCallable(callback);
    let started = total !== undefined || arguments.length > 1;
    for (let i = 0; i < length; i++) {
      if (i in array) {
        if (started) {
          total = $call(callback, undefined, total, array[i], i, array);
        } else {
          total = array[i];
          started = true;
        }
      } else {
        i += $countHoles(array, i + 1, length, 1);
      }
    }
    if (!started) $refuseEmptyReduce();
    return total;
  },
});
