// Map.prototype.forEach
"use strict";

({
  forEach(callback, thisArg) {
    const cursor = $mapCursor(this, callback);
    while ($advanceCursor(cursor)) $call(callback, thisArg, cursor.value, cursor.key, this);
  },
});
