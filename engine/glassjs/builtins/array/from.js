// Array.from
"use strict";

({
  from(items, mapper, thisArg) {
    if (mapper !== undefined) $requireCallable(mapper);
    const key = $iteratorKey(false);
    const method = $iteratorMethod(items, key);
    let result;
    let i = 0;
    if (method === undefined) {
      const source = $toObject(items);
      const length = $lengthOf(source);
      for (result = $arrayFor(this, length); i < length; i++) {
        $defineElement(result, i, mapper === undefined ? source[i] : $call(mapper, thisArg, source[i], i));
      }
    } else if (mapper === undefined && $makesPlainArrays(this)) {
      return $collect(items, method);
    } else {
      result = $arrayFor(this, undefined);
      // The method of iteration may be read only once, so the loop runs over a stand-in that calls it.
      for (const value of { [key]: () => $call(method, items) }) {
        $defineElement(result, i, mapper === undefined ? value : $call(mapper, thisArg, value, i));
        i++;
      }
    }
    result.length = i;
    return result;
  },
});
