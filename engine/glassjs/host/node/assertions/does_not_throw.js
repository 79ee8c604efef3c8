// assert.doesNotThrow
"use strict";

({
  doesNotThrow(action, expected, message) {
    $functionArgument(action);
    try {
      action();
    } catch (error) {
      throw $unwantedFailure("doesNotThrow", error, expected, message);
    }
  },
});
