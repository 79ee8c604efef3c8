function failure(action) {
  try {
    action();
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
}

console.log(failure(() => "a".repeat(-1))); // expect: RangeError: Invalid count value: -1
console.log(failure(() => "ab".repeat(2 ** 30))); // expect: RangeError: Invalid string length
console.log(failure(() => "a".padStart(2 ** 40))); // expect: RangeError: Invalid string length
console.log(failure(() => "a".repeat(1e5).replaceAll("a", "b".repeat(1e5)))); // expect: RangeError: Invalid string length
console.log(failure(() => "a".repeat(1e5).replace(/a/g, "b".repeat(1e5)))); // expect: RangeError: Invalid string length
console.log(failure(() => String.fromCodePoint(1.5))); // expect: RangeError: Invalid code point 1.5
console.log(failure(() => "a".normalize("nfc"))); // expect: RangeError: The normalization form should be one of NFC, NFD, NFKC, NFKD.
console.log(failure(() => "a".startsWith(/a/))); // expect: TypeError: First argument to String.prototype.startsWith must not be a regular expression
console.log(failure(() => "a".replaceAll(/a/, ""))); // expect: TypeError: String.prototype.replaceAll called with a non-global RegExp argument
console.log(failure(() => String.prototype.trim.call(null))); // expect: TypeError: String.prototype.trim called on null or undefined
