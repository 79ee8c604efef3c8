// `??` replaces only null and undefined.
console.log([null, undefined, 0, "", false].map((value) => value ?? "d")); // expect: [ 'd', 'd', 0, '', false ]
try { eval("1 || 2 ?? 3"); } catch (error) { console.log(error.name); } // expect: SyntaxError
