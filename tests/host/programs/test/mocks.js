const { mock } = require("node:test");

const attempt = (action) => {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.code, error.message);
  }
};
const calls = (mocked) => mocked.mock.calls.map(({ stack, ...rest }) => ({ ...rest, stack: stack instanceof Error }));

const sum = mock.fn(function add(a, b) {
  return a + b;
});
console.log(sum(1, 2), sum.call("self", 3, 4), sum.name, sum.length, sum.mock.callCount(), calls(sum));
sum.mock.mockImplementationOnce(() => "once");
sum.mock.mockImplementationOnce(() => "later", 4);
console.log(sum(1, 1), sum(1, 1), sum(1, 1));
sum.mock.mockImplementation(() => "always");
console.log(sum(), sum.mock.restore(), sum(2, 2), sum.mock.resetCalls(), sum.mock.calls);

const twice = mock.fn(() => "original", () => "mocked", { times: 2 });
console.log(twice(), twice(), twice(), mock.fn()());

const Point = mock.fn(class Point { x = 1; });
console.log(new Point() instanceof Point, calls(Point));
const thrower = mock.fn(() => { throw 7; });
try { thrower(); } catch { console.log(calls(thrower)); }

class Counter {
  #count = 1;
  get count() { return this.#count; }
  set count(value) { this.#count = value; }
  next() { return ++this.#count; }
}
const counter = new Counter();
const [next, get, set] = [mock.method(counter, "next"), mock.getter(counter, "count", () => 9), mock.setter(counter, "count")];
counter.count = 5;
console.log(counter.next(), counter.count, next.mock.callCount(), get.mock.callCount(), set.mock.calls[0].arguments);
mock.restoreAll();
console.log(counter.next(), next.mock.callCount());

attempt(() => mock.method({}, "missing"));
attempt(() => mock.method(null, "a"));
attempt(() => mock.method({}, 5));
attempt(() => mock.fn(5));
attempt(() => mock.fn({ times: 0 }));
attempt(() => mock.getter(counter, "count", { getter: false }));
attempt(() => mock.method(counter, "count", { getter: true, setter: true }));
attempt(() => twice.mock.mockImplementationOnce(() => {}, 0));
