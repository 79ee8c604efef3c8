// Allocation of many short-lived objects.
class Tree {
  constructor(left = null, right = null) {
    this.left = left;
    this.right = right;
  }
  static grow(depth) {
    return depth === 0 ? new Tree() : new Tree(Tree.grow(depth - 1), Tree.grow(depth - 1));
  }
  get size() {
    return 1 + (this.left?.size ?? 0) + (this.right?.size ?? 0);
  }
}
let total = 0;
for (let i = 0; i < 24; i++) total += Tree.grow(12).size;
console.log(`${total}`);
