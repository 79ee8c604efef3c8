// An anonymous function or class is named after the variable or key that it is given to.
const arrow = () => {}, Class = class {}, own = function inner() {}, object = { key: function () {} };
let assigned;
assigned = function* () {};
object.late = () => {};
console.log([arrow, Class, own, object.key, assigned, object.late].map((f) => f.name));
// expect: [ 'arrow', 'Class', 'inner', 'key', 'assigned', '' ]
