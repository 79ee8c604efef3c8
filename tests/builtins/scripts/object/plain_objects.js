// The short cuts for plain objects give what the specification's steps give.
class Secretive {
  #hidden = 1;
  shown = 2;
  bump() { return ++this.#hidden; }
}
const mixed = { b: 1, 4294967295: 2, [Symbol("s")]: 3, 7: 4, a: 5, 0: 6 };
console.log(Object.keys(mixed).map((key) => typeof key + " " + key).join()); // expect: string 0,string 7,string b,string 4294967295,string a
console.log(Object.entries(mixed).join(";")); // expect: 0,6;7,4;b,1;4294967295,2;a,5
console.log(Object.values(new Secretive()).join()); // expect: 2
console.log(Reflect.ownKeys(Object.assign({}, mixed, new Secretive())).map(String).join()); // expect: 0,7,b,4294967295,a,shown,Symbol(s)
console.log(Object.freeze(new Secretive()).bump()); // expect: 2

const copy = Object.assign({}, JSON.parse('{"__proto__": {"inherited": true}}'));
console.log(copy.inherited, Object.keys(copy).length); // expect: true 0

const parent = { x: 1 }, child = Object.create(parent);
const read = () => child.x;
read();
Object.assign(parent, { x: 2 });
console.log(read()); // expect: 2

const write = (target) => { try { target.x = 9; } catch {} return target.x; };
write(Object.create(parent));
write(parent);
parent.x = 3;
Object.freeze(parent);
console.log(write(parent), write(Object.create(parent))); // expect: 3 3
console.log(write(Object.seal({ x: 1 })), write(Object.seal({}))); // expect: 9 undefined
