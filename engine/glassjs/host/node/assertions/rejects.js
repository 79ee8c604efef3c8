// assert.rejects
"use strict";

({
  async rejects(action, expected, message) {
    const promise = $promised(typeof action === "function" ? action() : action, action);
    let caught = [];
    try {
      await promise;
    } catch (error) {
      caught = [error];
    }
    $expectFailure("rejects", caught, expected, message);
  },
});
