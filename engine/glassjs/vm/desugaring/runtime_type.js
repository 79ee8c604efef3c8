// The constructor that stands for a named type in metadata. The name may be a class, an enum, or no value at all.
"use strict";

({
  runtimeType(lookUp) {
    let value;
    try {
      value = lookUp();
    } catch {
      return Object;
    }
    if (typeof value === "function") return value;
    let numbers = 0;
    let strings = 0;
    for (const key in value) {
      if (typeof value[key] === "number") numbers++;
      else if (typeof value[key] !== "string") return Object;
      else if (typeof value[value[key]] !== "number") strings++; // and so is no reverse mapping
    }
    if (numbers > 0 === strings > 0) return Object;
    return numbers ? Number : String;
  },
});
