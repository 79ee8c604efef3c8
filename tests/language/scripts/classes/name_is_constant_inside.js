// Inside a class its name is a constant of its own.
class Declared { static self() { return Declared; } static rename() { Declared = 1; } }
const kept = Declared;
Declared = null;
console.log(kept.self() === kept, (class Inner { static own = Inner.name; }).own, typeof Inner);
// expect: true Inner undefined
try { kept.rename(); } catch (error) { console.log(error.name); } // expect: TypeError
