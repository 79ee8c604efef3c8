// A long string that is built by `+` is the same string everywhere.
const build = (unit) => { let text = ""; for (let i = 0; i < 700; i++) text += unit; return text; };
const flat = "ab".repeat(700);
console.log(build("ab") === flat, build("ab") == build("ab"), build("ab") < flat + "a", Object.is(build("ab"), flat)); // expect: true true true true
console.log(typeof build("a"), build("ab").length, build("ab")[1399], !build("a"), +build("0")); // expect: string 1400 b false 0
console.log(({ [flat]: 1 })[build("ab")], build("ab") in { [flat]: 1 }, new Map([[flat, 1]]).get(build("ab"))); // expect: 1 true 1
console.log([flat].includes(build("ab")), [build("ab")].indexOf(flat), JSON.stringify([build("a")]).length); // expect: true 0 704
console.log(eval(build(" ") + "1"), [...build("a")].length, Object.keys(build("a")).length); // expect: 1 700 700
switch (build("ab")) { case flat: console.log("matched"); } // expect: matched
let doubled = build("a");
for (let i = 0; i < 12; i++) doubled += doubled;
console.log(doubled.length, doubled.lastIndexOf("a")); // expect: 2867200 2867199
try { for (;;) doubled += doubled; } catch (error) { console.log(String(error)); } // expect: RangeError: Invalid string length
