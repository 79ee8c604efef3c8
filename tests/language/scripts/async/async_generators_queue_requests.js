// An async generator awaits what it yields, and answers requests in order.
async function* numbers() { try { yield Promise.resolve(1); yield await 2; yield 3; } finally { await 0; } }
(async () => {
  const running = numbers();
  const results = await Promise.all([running.next(), running.next(), running.return(9), running.next()]);
  console.log(results.map(({ value, done }) => `${value} ${done}`).join());
  // expect: 1 false,2 false,9 true,undefined true
  console.log(await numbers().throw("early").catch((error) => error)); // expect: early
})();
