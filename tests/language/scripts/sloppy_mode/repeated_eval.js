// Text that is compiled again and again still means, each time, what it would mean if it were new.
const results = [];
function first(x) { return eval("x + 1"); }
function second(y, x) { return eval("x + 1"); }
function strict(x) { "use strict"; eval("var x = 0"); return x; }
function sloppy(x) { eval("var x = 0"); return x; }
globalThis.x = 100;
for (let i = 1; i < 5; i++) results.push([first(i), second(0, 10 * i), (0, eval)("x + 1"), strict(i), sloppy(i)].join());
console.log(results.join(" ")); // expect: 2,11,101,1,0 3,21,101,2,0 4,31,101,3,0 5,41,101,4,0

const distinct = (make) => new Set([1, 2, 3, 4].map(make)).size;
const tag = (strings) => strings;
console.log(distinct(() => eval("tag`a`")), distinct(() => eval("(class { #p })"))); // expect: 4 4
console.log(distinct(() => new Function("a", "return a")), distinct(() => Function("").prototype)); // expect: 4 4

const counters = [1, 2, 3, 4].map(() => eval("let n = 0; () => ++n"));
console.log(counters.map((count) => count() + count()).join()); // expect: 3,3,3,3

// Both calls spell the same source text, but only one of them splits it properly.
for (let i = 0; i < 3; i++) new Function("a", "/*\n) {\n*/");
try {
  new Function("a\n) {\n/*", "*/");
} catch (error) {
  console.log(error.name); // expect: SyntaxError
}
