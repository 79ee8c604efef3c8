// A name may hold escapes and any letter, and a comment counts as space.
const \u0061b = 1, π = 3, $_ = 5, async = 7, of = 9;
console.log(ab, \u{3c0}, $_, async, of); // expect: 1 3 5 7 9
console.log(1 /* + 10 */ + 2, "/* kept */"); // expect: 3 /* kept */
