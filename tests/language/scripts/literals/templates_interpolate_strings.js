// A template converts each substitution to a string, from the left, and may nest.
let n = 0;
console.log(`${++n} ${++n} ${`in${"ner"}`} \${no}`); // expect: 1 2 inner ${no}
console.log(`${{ toString: () => "string", valueOf: () => "value" }} ${null} ${[1, 2]}`); // expect: string null 1,2
const lines = `a
b`;
console.log([lines]); // expect: [ 'a\nb' ]
try { `${Symbol()}`; } catch (error) { console.log(error.name); } // expect: TypeError
