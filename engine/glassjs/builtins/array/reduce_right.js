// Array.prototype.reduceRight
"use strict";

({
  reduceRight(callback, total) {
    const array = $arrayReceiver(this, "reduceRight");
    const length = $lengthOf(array);
    $requireCallable(callback);
    let started = total !== undefined || arguments.length > 1;
    for (let i = length - 1; i >= 0; i--) {
      if (i in array) {
        if (started) {
          total = $call(callback, undefined, total, array[i], i, array);
        } else {
          total = array[i];
          started = true;
        }
      } else {
        i -= $countHoles(array, i - 1, -1, -1);
      }
    }
    if (!started) $refuseEmptyReduce();
    return total;
  },
});
