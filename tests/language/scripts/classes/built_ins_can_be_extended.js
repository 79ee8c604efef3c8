// An instance of a subclass of a built-in keeps the built-in's behaviour.
class Stack extends Array { get top() { return this.at(-1); } }
const stack = new Stack();
stack[2] = 5;
console.log(stack.length, stack.map((n) => n + 1).top); // expect: 3 6
class Failure extends Error {}
console.log(new Failure("why").message, new Failure() instanceof Error); // expect: why true
