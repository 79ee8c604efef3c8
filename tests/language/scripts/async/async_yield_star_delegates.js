// In an async generator `yield*` takes async and plain iterables.
async function* inner() { try { yield 1; return 2; } catch (error) { yield `caught ${error}`; } }
async function* outer() { yield yield* inner(); yield* [Promise.resolve(3)]; }
(async () => {
  const found = [];
  for await (const value of outer()) found.push(value);
  console.log(found); // expect: [ 1, 2, 3 ]
  const running = outer();
  await running.next();
  console.log(await running.throw("it"), await running.return(4));
  // expect: { value: 'caught it', done: false } { value: 4, done: true }
})();
