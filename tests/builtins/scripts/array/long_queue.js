// A long array that is being shifted takes another form, which must not show.
function queue() {
  const array = Array.from({ length: 3000 }, (_, i) => i);
  for (let i = 0; i < 5; i++) array.shift();
  return array;
}
const ends = (a) => [a.length, a[0], a.at(-1)].join();
let q = queue();
console.log([q.push(-1, -2), q.pop(), q.unshift("a", "b"), ends(q)].join(" ")); // expect: 2997 -2 2998 2998,a,-1
console.log([q.unshift(1, 2, 3, 4), q[4], ends(q)].join(" ")); // expect: 3002 a 3002,1,-1
q = queue();
while (q.length) q.pop();
console.log([q.pop(), q.shift(), q.push("x"), q.shift(), q.length].join()); // expect: ,,1,x,0
console.log(queue().indexOf(5), queue().slice(0, 2).join(), queue().splice(1, 1)[0]); // expect: 0 5,6 6
console.log(ends(queue().reverse()), ends([...queue()]), ends(queue().concat(1)), ends(queue().map((x) => x + 1))); // expect: 2995,2999,5 2995,5,2999 2996,5,1 2995,6,3000
