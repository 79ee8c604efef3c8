// Sloppy code has octal literals, HTML comments, a `for-in` initialiser and fewer reserved words.
console.log(010, 089, "\101"); // expect: 8 89 A
var let = 1, static = 2, yield = 3, await = 4;
console.log(let + static + yield + await); // expect: 10
for (var key = "kept" in {});
console.log(key); // expect: kept
<!-- a comment
--> another comment
