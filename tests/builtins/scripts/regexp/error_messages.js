function failure(action) {
  try {
    action();
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
}

console.log(failure(() => new RegExp("(", "g"))); // expect: SyntaxError: Invalid regular expression: /(/g: Unterminated group
console.log(failure(() => new RegExp("a", "gg"))); // expect: SyntaxError: Invalid flags supplied to RegExp constructor 'gg'
console.log(failure(() => RegExp.prototype.exec.call({}, ""))); // expect: TypeError: Method RegExp.prototype.exec called on incompatible receiver #<Object>
console.log(failure(() => Object.create(RegExp.prototype).source)); // expect: TypeError: RegExp.prototype.source getter called on non-RegExp object
console.log(failure(() => RegExp.prototype.test.call({ exec: () => 1 }))); // expect: TypeError: RegExp exec method returned something other than an Object or null
console.log(failure(() => /a/.compile(/b/, "g"))); // expect: TypeError: Cannot supply flags when constructing one RegExp from another
