function attempt(action) {
  try {
    action();
  } catch (error) {
    console.log(`${error}`);
  }
}
attempt(() => new Uint8Array(-1)); // expect: RangeError: Invalid typed array length: -1
attempt(() => new Int32Array(new ArrayBuffer(8), 1)); // expect: RangeError: start offset of Int32Array should be a multiple of 4
attempt(() => new Int32Array(new ArrayBuffer(7))); // expect: RangeError: byte length of Int32Array should be a multiple of 4
attempt(() => new Uint8Array(2).set([1, 2, 3])); // expect: RangeError: offset is out of bounds
attempt(() => new ArrayBuffer(2 ** 50)); // expect: RangeError: Array buffer allocation failed
attempt(() => new DataView(new ArrayBuffer(2)).getInt32(0)); // expect: RangeError: Offset is outside the bounds of the DataView
attempt(() => new BigInt64Array([1])); // expect: TypeError: Cannot convert 1 to a BigInt
attempt(() => Uint8Array.prototype.fill.call([])); // expect: TypeError: this is not a typed array.
attempt(() => new Uint8Array(1e6).join("-".repeat(1000))); // expect: RangeError: Invalid string length
