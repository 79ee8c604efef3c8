// The parameter of `catch` shadows, and a `var` of its name initialises the parameter.
var error = "outer";
try { throw "inner"; } catch (error) { var error = "changed"; console.log(error); } // expect: changed
console.log(error); // expect: outer
