// util.promisify
"use strict";

({
  promisify(original) {
    return $customPromisified(original) ?? function (...values) {
      return $newPromise((resolve, reject) => {
        original.call(this, ...values, (error, value) => error ? reject(error) : resolve(value));
      });
    };
  },
});
