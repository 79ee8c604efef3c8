// node: too old
class Derived extends Promise {}
const promise = Promise.resolve(1);
console.log(Promise.try(() => promise) === promise); // expect: true
console.log(Derived.try(() => promise) instanceof Derived); // expect: true
Promise.try(1).catch((error) => console.log(error.message)); // expect: 1 is not a function
