// Array.prototype.find
"use strict";

({
  find(callback, thisArg) {
    const array = $arrayReceiver(this, "find");
    const length = $lengthOf(array);
    $requireCallable(callback);
    for (let i = 0; i < length; i++) {
      const value = array[i];
      if ($call(callback, thisArg, value, i, array)) return value;
    }
    return undefined;
  },
});
