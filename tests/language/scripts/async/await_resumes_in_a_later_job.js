// An async function runs at once until `await`, and goes on after the code that called it.
async function f() {
  console.log("start");
  console.log(await 1 + await Promise.resolve(2) + await { then: (resolve) => resolve(3) });
}
f();
console.log("caller");
// expect: start
// expect: caller
// expect: 6
