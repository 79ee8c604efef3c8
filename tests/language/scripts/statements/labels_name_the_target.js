// A label lets `break` leave any statement, and `continue` go on with an outer loop.
const log = [];
outer: for (const i of [0, 1, 2, 3]) {
  for (const j of [0, 1]) {
    if (i === 1) continue outer;
    if (i === 2) break outer;
    log.push(`${i}${j}`);
  }
}
console.log(log.join()); // expect: 00,01
block: { log.length = 0; break block; log.push("skipped"); }
console.log(log); // expect: []
first: second: while (log.push(0) < 3) continue first;
console.log(log.length); // expect: 3
