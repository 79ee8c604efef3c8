// `with` looks a name up in its object first, unless `Symbol.unscopables` hides it.
let a = "outer", b = "outer", hidden = "outer";
const object = { a: 1, hidden: 2, self() { return this; }, [Symbol.unscopables]: { hidden: true } };
with (object) {
  a++;
  b = "assigned";
  console.log(a, hidden, self() === object, typeof a); // expect: 2 outer true number
  var read = () => a;
  delete a;
}
console.log(read(), b, "b" in object); // expect: outer assigned false
try { with (null); } catch (error) { console.log(error.name); } // expect: TypeError
