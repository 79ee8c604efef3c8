// goal: script
// In a classic script `var` and functions are properties of the global object, and `let` is global without being one.
var property = 1;
let lexical = 2;
const fixed = 3;
function declared() { lexical++; }
{ function inBlock() {} }
declared();
console.log(globalThis.property, typeof globalThis.declared, typeof globalThis.inBlock, this === globalThis);
// expect: 1 function function true
console.log(globalThis.lexical, (0, eval)("lexical + fixed"), delete property); // expect: undefined 6 false
try { fixed = 4; } catch (error) { console.log(error.name); } // expect: TypeError
try { (0, eval)("var lexical"); } catch (error) { console.log(error.name); } // expect: SyntaxError
