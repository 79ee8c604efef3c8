// An async function resolves its promise with what it returns, and rejects it with what it throws.
(async () => {
  console.log(await (async function () { return Promise.resolve(1); })()); // expect: 1
  console.log(await { n: 2, async method() { await 0; return (async () => this.n)(); } }.method()); // expect: 2
  console.log(await (async () => { throw 3; })().catch((error) => error)); // expect: 3
  console.log(await (async (a = missing) => {})().catch((error) => error.name)); // expect: ReferenceError
})();
