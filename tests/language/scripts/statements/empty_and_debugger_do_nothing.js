// With no debugger attached, `debugger` does as little as `;` and `{}`.
let n = 1;
;;{}
debugger;
if (n); else n = 2;
console.log(n); // expect: 1
