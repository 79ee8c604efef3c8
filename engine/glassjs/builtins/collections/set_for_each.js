// Set.prototype.forEach
"use strict";

({
  forEach(callback, thisArg) {
    const cursor = $setCursor(this, callback);
    while ($advanceCursor(cursor)) $call(callback, thisArg, cursor.value, cursor.key, this);
  },
});
