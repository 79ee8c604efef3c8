// node: too old
const log = [];
function source(name, length) {
  let count = 0;
  return {
    __proto__: Iterator.prototype,
    next: () => ({ done: count >= length, value: count++ }),
    return: () => (log.push(name), {}),
  };
}
const closed = () => log.splice(0).join() || "none";
const text = (iterator) => JSON.stringify([...iterator]);

console.log(text(source("a", 9).drop(1).filter((x) => x % 2).take(2)), closed()); // expect: [1,3] a
for (const value of source("outer", 2).flatMap(() => source("inner", 2))) break;
console.log(closed()); // expect: inner,outer
console.log(text(Iterator.zip([source("a", 3), source("b", 1), source("c", 3)])), closed()); // expect: [[0,0,0]] c,a
const padded = Iterator.zipKeyed({ a: source("a", 1), b: source("b", 2) }, { mode: "longest", padding: { a: "-" } });
console.log(text(padded), closed()); // expect: [{"a":0,"b":0},{"a":"-","b":1}] none
console.log(text(source("a", 3).chunks(2)), text(source("a", 3).windows(2))); // expect: [[0,1],[2]] [[0,1],[1,2]]
console.log(text(source("a", 2).windows(3)), text(source("a", 2).windows(3, "allow-partial"))); // expect: [] [[0,1]]
console.log(text(source("a", 2).windows(2, "allow-partial")), closed()); // expect: [[0,1]] none
