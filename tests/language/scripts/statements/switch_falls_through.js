// `switch` compares strictly and in order, tries `default` last, and falls through until `break`.
function path(value) {
  let s = "";
  switch (value) {
    case 1: s += "a";
    case 2: s += "b"; break;
    default: s += "d";
    case 3: s += "c";
  }
  return s;
}
console.log(path(1), path(2), path(3), path("1")); // expect: ab b c dc
const tested = [];
switch (2) { case tested.push(0): case tested.push(0): case tested.push(0): }
console.log(tested.length); // expect: 2
try { switch (1) { case 0: let shared; case 1: shared = 1; } } catch (error) { console.log(error.name); }
// expect: ReferenceError
