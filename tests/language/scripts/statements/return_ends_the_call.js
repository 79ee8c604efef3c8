// `return` ends the call, with undefined unless it has a value.
console.log((() => { return 1; throw "not reached"; })()); // expect: 1
console.log((() => { return; })(), (() => {})()); // expect: undefined undefined
