// `?:` evaluates only the arm that it picks, and groups to the right.
const size = (n) => n < 1 ? "none" : n < 2 ? "one" : missing;
console.log(size(0), size(1)); // expect: none one
try { size(2); } catch (error) { console.log(error.name); } // expect: ReferenceError
