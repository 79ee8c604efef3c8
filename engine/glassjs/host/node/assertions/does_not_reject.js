// assert.doesNotReject
"use strict";

({
  async doesNotReject(action, expected, message) {
    const promise = $promised(typeof action === "function" ? action() : action, action);
    try {
      await promise;
    } catch (error) {
      throw $unwantedFailure("doesNotReject", error, expected, message);
    }
  },
});
