// Leaving `for-of` early calls `return`. Running out does not.
let closed = 0;
function twice(close = () => ({})) {
  let n = 0;
  return { [Symbol.iterator]: () => ({ next: () => ({ done: n++ >= 2 }), return() { closed++; return close(); } }) };
}
for (const _ of twice()) continue;
console.log(closed); // expect: 0
for (const _ of twice()) break;
console.log(closed); // expect: 1
(() => { for (const _ of twice()) return; })();
console.log(closed); // expect: 2
try { for (const _ of twice(() => { throw "close"; })) throw "body"; } catch (error) { console.log(error, closed); }
// expect: body 3
try { for (const _ of twice(() => 1)) break; } catch (error) { console.log(error.name); } // expect: TypeError
