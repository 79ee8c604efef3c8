const head = (error) => error.stack.split("\n")[0];
const innermost = (error) => error.stack.split("\n")[1].trim().split(" (")[0];

class Invalid extends Error {
  constructor(message) {
    super(message);
    this.name = "Invalid";
  }
}
class Worse extends Invalid {}
function validate() { return new Worse("too long"); }
console.log(head(validate())); // expect: Invalid: too long
console.log(innermost(validate())); // expect: at validate

class Named extends Error { get name() { return "FromGetter"; } }
console.log(head(new Named("x"))); // expect: FromGetter: x

const read = new Error("first");
read.stack;
read.message = "second";
console.log(head(read)); // expect: Error: first

function Legacy(message) {
  Error.captureStackTrace(this, Legacy);
  this.name = "Legacy";
  this.message = message;
}
function older() { return new Legacy("by hand"); }
console.log(head(older()), innermost(older()), Object.keys(older()).join()); // expect: Legacy: by hand at older name,message

function hidden(error) { Error.captureStackTrace(error, hidden); return error; }
function again(error) { return hidden(error); }
console.log(innermost(again(new Error())), innermost(again(read)), head(read)); // expect: at again at again Error: second

Error.stackTraceLimit = 1;
console.log(validate().stack.split("\n").length); // expect: 2
Error.stackTraceLimit = 0;
console.log(validate().stack); // expect: Invalid: too long
