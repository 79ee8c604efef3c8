// Each evaluation of a regular expression literal makes a new object.
const make = () => /a[/]b/gi;
const used = make();
console.log(used.test("A/B"), used.lastIndex, make().lastIndex, used.source, used.flags); // expect: true 3 0 a[/]b gi
const a = 8, g = 2;
console.log(a /2/g); // expect: 2
