// A class is a strict constructor that cannot be called.
class Point { constructor(x) { this.x = x; } }
console.log(new Point(1), typeof Point, Point.length, new class {}()); // expect: Point { x: 1 } function 1 {}
try { Point(); } catch (error) { console.log(error.name); } // expect: TypeError
try { new class { constructor() { undeclared = 1; } }(); } catch (error) { console.log(error.name); }
// expect: ReferenceError
