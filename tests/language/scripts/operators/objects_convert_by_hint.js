// An operator tells `Symbol.toPrimitive` what it wants, and converts its left operand first.
const hints = [], object = { [Symbol.toPrimitive](hint) { hints.push(hint); return 1; } };
object + 1, object * 1, `${object}`, object == 1, object < 1, ({})[object];
console.log(hints.join()); // expect: default,number,string,default,number,string
let order = "";
({ valueOf: () => order += "left " }) > { valueOf: () => order += "right" };
console.log(order); // expect: left right
try { Object.create(null) + 1; } catch (error) { console.log(error.name); } // expect: TypeError
