// Each frame has V8's label, line and column.
function top(action, count = 1) {
  try { action(); } catch (error) {
    console.log(error.stack.split("\n").slice(1, count + 1).map((line) => line.replace(/[^ (]*\.js| \[as \w+\]/g, "").trim()).join(" | "));
  }
}
function thrower() { throw new Error("x"); }
class Cart {
  constructor(fail) { if (fail) thrower(); }
  total() { return this.items.length; }
  get size() { return thrower(); }
  static make() { thrower(); }
}
function Old() {}
Old.prototype.run = function () { thrower(); };
const tools = { saw() { thrower(); }, nested: { drill: () => thrower() } };

top(function named() { thrower(); }, 2); // expect: at thrower (:7:28) | at named (:18:24)
top(function building() { new Cart(true); }, 3); // expect: at thrower (:7:28) | at new Cart (:9:33) | at building (:19:27)
top(function reading() { new Cart().total(); }, 2); // expect: at Cart.total (:10:31) | at reading (:20:37)
top(function getting() { new Cart().size; }, 3); // expect: at thrower (:7:28) | at get size (:11:23) | at getting (:21:37)
top(function making() { Cart.make(); }, 3); // expect: at thrower (:7:28) | at Cart.make (:12:19) | at making (:22:30)
top(function running() { new Old().run(); }, 3); // expect: at thrower (:7:28) | at Old.run (:15:35) | at running (:23:36)
top(function sawing() { tools.saw(); }, 3); // expect: at thrower (:7:28) | at Object.saw (:16:25) | at sawing (:24:31)
top(function drilling() { tools.nested["drill"](); }, 3); // expect: at thrower (:7:28) | at Object.drill (:16:62) | at drilling (:25:48)
top(function mapping() { [1].map(thrower); }, 3); // expect: at thrower (:7:28) | at Array.map (<anonymous>) | at mapping (:26:30)
top(function indexing(a) { a[0]; }); // expect: at indexing (:27:29)
top(function writing(a) { a.b = 1; }); // expect: at writing (:28:31)
top(function adding() { 1 + 1n; }); // expect: at adding (:29:27)
top(function calling(a) { a(); }); // expect: at calling (:30:27)
top(function emoji() { "😀"; missing; }); // expect: at emoji (:31:30)
