const values = [true, null, "7", 1.5, 2.5, -1, 300, 2 ** 32 + 5, 1e40, NaN, { valueOf: () => 9 }];
function stored(Kind) {
  const array = new Kind(values.length);
  for (let i = 0; i < values.length; i++) array[i] = values[i];
  return array.join(" ") === new Kind(values).join(" ") && array.join(" ");
}
console.log(stored(Int8Array)); // expect: 1 0 7 1 2 -1 44 5 0 0 9
console.log(stored(Uint8ClampedArray)); // expect: 1 0 7 2 2 0 255 255 255 0 9
console.log(stored(Uint32Array)); // expect: 1 0 7 1 2 4294967295 300 5 0 0 9
console.log(stored(Float32Array)); // expect: 1 0 7 1.5 2.5 -1 300 4294967296 Infinity NaN 9

const wide = new BigInt64Array(2);
wide[0] = 2n ** 63n;
wide[1] = true;
console.log(wide.join(" ")); // expect: -9223372036854775808 1

const bytes = new Uint8Array([1, 2]);
bytes[-1] = bytes[2] = bytes[0.5] = bytes["-0"] = 9;
console.log(Object.keys(bytes).join(), bytes[-1], bytes.join()); // expect: 0,1 undefined 1,2
