function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
}

function list(...items) { return `${this.id}:${items.join("")}`; }
const self = { id: "s" }, counts = [0, 1, 2, 3, 4, 5, 6];
const digits = (count) => [1, 2, 3, 4, 5, 6].slice(0, count);
console.log(counts.map((count) => list.apply(self, digits(count))).join()); // expect: s:,s:1,s:12,s:123,s:1234,s:12345,s:123456
console.log(counts.map((count) => list.call(self, ...digits(count))).join()); // expect: s:,s:1,s:12,s:123,s:1234,s:12345,s:123456
console.log(counts.map((count) => Reflect.apply(list.bind(self, 0), null, digits(count))).join()); // expect: s:0,s:01,s:012,s:0123,s:01234,s:012345,s:0123456
console.log(counts.map((count) => Reflect.construct(Array.bind(null, "a"), digits(count)).length).join()); // expect: 1,2,3,4,5,6,7

const down = (n) => (n ? 1 + down.call(null, n - 1) : 0);
console.log(down(3000)); // expect: 3000

attempt(() => Reflect.apply(1)); // expect: TypeError: Function.prototype.apply was called on 1, which is a number and not a function
