// Array.fromAsync
"use strict";

({
  async fromAsync(items, mapper, thisArg) {
    if (mapper !== undefined) $requireCallable(mapper);
    let key = $iteratorKey(true);
    let method = $iteratorMethod(items, key);
    if (method === undefined) method = $iteratorMethod(items, key = $iteratorKey(false));
    let result;
    let i = 0;
    if (method === undefined) {
      const source = $toObject(items);
      const length = $lengthOf(source);
      for (result = $arrayFor(this, length); i < length; i++) {
        const value = await source[i];
        $defineElement(result, i, mapper === undefined ? value : await $call(mapper, thisArg, value, i));
      }
    } else {
      result = $arrayFor(this, undefined);
      // The method of iteration may be read only once, so the loop runs over a stand-in that calls it.
      for await (const value of { __proto__: null, [key]: () => $call(method, items) }) {
        $defineElement(result, i, mapper === undefined ? value : await $call(mapper, thisArg, value, i));
        i++;
      }
    }
    result.length = i;
    return result;
  },
});
