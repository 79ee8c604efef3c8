const length = 150001;
const array = new Float64Array(length).fill(2).fill(-0, 70000, 70002).fill(0, 5, 7);
array[1] = NaN;
array[140000] = -3;
console.log(array.indexOf(-3), array.lastIndexOf(0), array.includes(NaN)); // expect: 140000 70001 true
console.log(array.reverse().indexOf(-3), array[length - 2]); // expect: 10000 NaN
console.log(new Int8Array(array)[10000], array.join("").length); // expect: -3 150004
array.sort();
console.log(Array.from(array.subarray(0, 6), (x) => 1 / x).join(" ")); // expect: -0.3333333333333333 -Infinity -Infinity Infinity Infinity 0.5
console.log(array.at(-1)); // expect: NaN
