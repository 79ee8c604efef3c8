// Awaiting a promise takes one tick, and returning one takes three.
const log = [];
(async () => { await Promise.resolve(); log.push("awaited"); })();
(async () => Promise.resolve())().then(() => log.push("returned"));
(async () => {
  for (let tick = 1; tick <= 4; tick++) { await 0; log.push(tick); }
  console.log(log.join()); // expect: awaited,1,2,returned,3,4
})();
