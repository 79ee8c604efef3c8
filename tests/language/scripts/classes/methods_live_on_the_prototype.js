// Methods and accessors of any kind are on the prototype, and are not enumerable.
class Box {
  plain() { return 1; }
  get size() { return this.n; }
  set size(n) { this.n = n * 2; }
  *["gene" + "rator"]() { yield 3; }
  async later() {}
}
const box = new Box();
box.size = 1;
console.log(box.plain(), box.size, ...box.generator(), Object.keys(Box.prototype)); // expect: 1 2 3 []
console.log(Object.getOwnPropertyNames(Box.prototype).join()); // expect: constructor,plain,size,generator,later
