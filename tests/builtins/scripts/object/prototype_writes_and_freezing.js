// Cached lookups follow writes to a prototype, near or far, and see that it has been frozen.
const base = { v: 0 };
const near = Object.create(base);
const far = [1, 2, 3].map(() => Object.create(Object.create(base)));
const seen = [];
for (let i = 1; i < 4; i++) {
  base.v = i;
  seen.push(near.v);
}
for (let i = 4; i < 8; i++) {
  base.v = i;
  seen.push(far[i % 3].v, near.v);
}
console.log(seen.join(), far.map((each) => each.v).join()); // expect: 1,2,3,4,4,5,5,6,6,7,7 7,7,7

const assign = (target, value) => { target.v = value; return target.v; };
assign(Object.create(base), 1);
Object.freeze(base);
console.log(assign(base, 8), assign(near, 8), assign(far[0], 8)); // expect: 7 7 7

const frozen = Object.freeze([1, , 3]);
const sealed = Object.seal([1, 2]);
frozen[0] = frozen[1] = frozen.length = sealed[0] = sealed[2] = 0;
console.log(frozen.join(), sealed.join()); // expect: 1,,3 0,2
console.log([frozen, sealed, Object.seal({})].map(Object.isFrozen).join()); // expect: true,false,true

class Counter { #count = 0; next() { return ++this.#count; } }
const counter = Object.freeze(new Counter());
console.log(counter.next(), counter.next(), Object.isFrozen(counter)); // expect: 1 2 true
console.log(Object.isFrozen(Object.preventExtensions({ a: 1 }))); // expect: false
