// A function declaration can be called from the top of its scope, and the last of a name wins.
console.log(which()); // expect: last
function which() { return "first"; }
function which() { return "last"; }
console.log((function (f) { return typeof f; function f() {} })(1)); // expect: function
