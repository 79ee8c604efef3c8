// An array pattern closes an iterator that it has not used up.
let log = "";
const endless = { [Symbol.iterator]: () => ({ next: () => (log += "next ", {}), return: () => (log += "close", {}) }) };
const [a, b] = endless;
console.log(log); // expect: next next close
log = "";
try { const [c = missing] = endless; } catch (error) { console.log(log, error.name); }
// expect: next close ReferenceError
