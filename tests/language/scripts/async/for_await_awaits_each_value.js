// `for await` awaits each step, and waits for the iterator to close.
const log = [];
async function* source() { try { yield 1; yield 2; } finally { await 0; log.push("closed"); } }
(async () => {
  for await (const value of [Promise.resolve("a"), "b"]) log.push(value);
  for await (const value of source()) { log.push(value); break; }
  console.log(log.join()); // expect: a,b,1,closed
  try { for await (const _ of source()) throw "body"; } catch (error) { console.log(error, log.length); }
  // expect: body 5
})();
