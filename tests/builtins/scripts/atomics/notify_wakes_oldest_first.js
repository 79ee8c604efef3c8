const cells = new Int32Array(new SharedArrayBuffer(8));
for (const name of ["first", "second", "third"]) {
  Atomics.waitAsync(cells, 1, 0).value.then((outcome) => console.log(name, outcome));
}
console.log(Atomics.wait(cells, 0, 1), Atomics.wait(cells, 0, 0, 1)); // expect: not-equal timed-out
console.log(Atomics.notify(cells, 0), Atomics.notify(new Int32Array(cells.buffer, 4), 0, 2)); // expect: 0 2
// expect: first ok
// expect: second ok
