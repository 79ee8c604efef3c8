// node: too old
// Node visits every index for most of these. The results follow from the specification.
function huge() {
  const array = ["first"];
  array[2e9] = "middle";
  array[4e9] = "last";
  return array;
}
const show = (array) => array.length + " " + Object.entries(array).join(" ");
console.log(huge().indexOf("last"), huge().lastIndexOf("first")); // expect: 4000000000 0
console.log(huge().includes("none"), huge().includes(undefined)); // expect: false true
console.log(huge().join("")); // expect: firstmiddlelast
console.log(show(huge().reverse())); // expect: 4000000001 0,last 2000000000,middle 4000000000,first
console.log(show(huge().sort())); // expect: 4000000001 0,first 1,last 2,middle
console.log(show(huge().slice(1))); // expect: 4000000000 1999999999,middle 3999999999,last
console.log(show(huge().flat())); // expect: 3 0,first 1,middle 2,last
console.log(show([1].concat(huge()))); // expect: 4000000002 0,1 1,first 2000000001,middle 4000000001,last
console.log(show(huge().map((text) => text.length))); // expect: 4000000001 0,5 2000000000,6 4000000000,4
console.log(huge().reduceRight((all, text) => all + text)); // expect: lastmiddlefirst

const moved = huge();
moved.shift();
moved.splice(5, 1e9, "new");
console.log(show(moved)); // expect: 3000000001 5,new 1000000000,middle 3000000000,last

const seen = [];
huge().forEach((text, index, array) => {
  seen.push(text);
  if (index === 0) array[3e9] = "added";
});
console.log(seen.join()); // expect: first,middle,added,last

for (const refused of [() => huge().join(), () => huge().fill(0), () => huge().toReversed(), () => Array.from({ length: 4e9 })]) {
  try {
    refused();
  } catch (error) {
    seen.push(String(error));
  }
}
console.log(seen[4]); // expect: RangeError: Invalid string length
console.log([...new Set(seen.slice(5))].join(), seen.length); // expect: RangeError: Invalid array length 8
