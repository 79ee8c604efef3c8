const text = "k".repeat(600);
const keys = [1, 0.5 + 0.5, true, "1", 1n, 0, -0, false, NaN, 0 / 0, null, undefined, "", text + "!", [text, "!"].join("")];
const map = new Map(keys.map((key, index) => [key, index]));
console.log([...map.values()].join()); // expect: 1,2,3,4,6,7,9,10,11,12,14
console.log(keys.map((key) => map.get(key)).join()); // expect: 1,1,2,3,4,6,6,7,9,9,10,11,12,14,14
console.log([...new Set(keys)].map((key) => typeof key).join()); // expect: number,boolean,string,bigint,number,boolean,number,object,undefined,string,string
console.log(Object.is([...new Set([-0])][0], 0)); // expect: true
console.log(keys.map((key) => +map.delete(key)).join(), map.size); // expect: 1,0,1,1,1,1,0,1,1,0,1,1,1,1,0 0
const weak = new WeakMap(), other = new WeakMap(), frozen = Object.freeze({ a: 1 }), symbol = Symbol();
weak.set(frozen, 1).set(symbol, 2).set(Symbol.iterator, undefined);
console.log(weak.get(frozen), weak.get(symbol), weak.has(Symbol.iterator), other.has(frozen)); // expect: 1 2 true false
console.log(Reflect.ownKeys(frozen).join(), JSON.stringify(frozen), weak.has({ ...frozen }), weak.has(Object.create(frozen))); // expect: a {"a":1} false false
console.log(weak.has(Object.assign({}, frozen)), weak.delete(frozen), weak.delete(frozen), Object.isFrozen(frozen)); // expect: false true false true
