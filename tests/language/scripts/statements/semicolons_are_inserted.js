// A line break ends a statement only where the grammar could not go on, or forbids the break.
let a = 1, b = 1
a
++b
console.log(a, b) // expect: 1 2
function early() {
  return
  1
}
console.log(early()) // expect: undefined
const called = String
(5)
console.log(called) // expect: 5
