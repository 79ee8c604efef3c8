// assert.throws
"use strict";

({
  throws(action, expected, message) {
    $functionArgument(action);
    let caught = [];
    try {
      action();
    } catch (error) {
      caught = [error];
    }
    $expectFailure("throws", caught, expected, message);
  },
});
