// Polymorphic method calls through a class hierarchy.
class Shape {
  scaled(by) { return this.area * by; }
}
class Square extends Shape {
  #side;
  constructor(side) { super(); this.#side = side; }
  get area() { return this.#side * this.#side; }
}
class Box extends Shape {
  constructor(w, h) { super(); this.w = w; this.h = h; }
  get area() { return this.w * this.h; }
}
class Pair extends Shape {
  constructor(a, b) { super(); this.a = a; this.b = b; }
  get area() { const { a, b } = this; return a.area + b.area; }
}
function main() {
  const shapes = [];
  for (let i = 0; i < 100; i++) shapes.push(new Square(i), new Box(i, 2), new Pair(new Square(2), new Box(3, i)));
  let sum = 0;
  for (let round = 0; round < 500; round++) {
    for (const shape of shapes) sum += shape.scaled(2);
  }
  return sum;
}
console.log(`${main()}`);
