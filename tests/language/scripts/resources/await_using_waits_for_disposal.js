// node: too old
// `await using` awaits `Symbol.asyncDispose`, and falls back on `Symbol.dispose`.
const log = [];
(async () => {
  {
    await using plain = { [Symbol.dispose]() { log.push("plain"); } };
    await using slow = { async [Symbol.asyncDispose]() { await 0; log.push("slow"); } };
  }
  console.log(log.join()); // expect: slow,plain
  try {
    await using failing = { [Symbol.asyncDispose]: () => Promise.reject("rejected") };
  } catch (error) {
    console.log(error); // expect: rejected
  }
})();
