// `new Function` compiles its text in the global scope.
const local = 1;
console.log(new Function("a", "b = 2", "return a + b")(1), Function("return typeof local")()); // expect: 3 undefined
try { new Function("}{"); } catch (error) { console.log(error.name); } // expect: SyntaxError
