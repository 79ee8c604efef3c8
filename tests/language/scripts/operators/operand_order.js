// A variable in a register is read when the language says so, even if a later operand writes it.
function order() {
  let x = 1, list = [0, 0], i = 0, o = { f() { return this === first; } }, first = o;
  console.log(x + (x = 5)); // expect: 6
  console.log([x, x++, x, ++x].join()); // expect: 5,5,6,7
  console.log((x += (x = 1), x)); // expect: 8
  console.log((list[i] = i = 1, list.join())); // expect: 1,0
  console.log(o.f((o = null))); // expect: true
  console.log((x = 0 || x, x)); // expect: 8
  console.log((x = { ...{ a: x }, b: x }, JSON.stringify(x))); // expect: {"a":8,"b":8}
  console.log((x = 3, x = x++, x)); // expect: 3
  console.log(`${x}${(x = 4)}${x}`); // expect: 344
  console.log((({ a: x, b: i } = x = { a: 1, b: 2 }), x + i)); // expect: 3
  try { x = i && missing; } catch {}
  console.log(x); // expect: 1
}
order();
