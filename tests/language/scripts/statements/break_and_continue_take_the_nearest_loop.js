// Without a label, `break` and `continue` act on the innermost loop.
const log = [];
for (let i = 0; i < 2; i++) {
  for (let j = 0; j < 9; j++) {
    if (j === 1) continue;
    if (j === 3) break;
    log.push(`${i}${j}`);
  }
}
console.log(log.join()); // expect: 00,02,10,12
