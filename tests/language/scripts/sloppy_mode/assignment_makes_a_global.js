// Assigning to an undeclared name makes a global property, which can be deleted.
(function () { made = 1; })();
console.log(globalThis.made, delete made, typeof made); // expect: 1 true undefined
try { made; } catch (error) { console.log(error.name); } // expect: ReferenceError
