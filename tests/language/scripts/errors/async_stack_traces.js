// After the running functions come those that await them, each at its `await`.
const own = (line) => /^at (async )?[\w.]+ \(.*:\d+:\d+\)$/.test(line) && !line.includes("node:");
const frames = (error) => error.stack.split("\n").map((line) => line.trim()).filter(own).join(" | ").replace(/[^ (]*\.js/g, "");
async function leaf() { await 0; throw new Error("x"); }
async function middle() { return await leaf(); }
class Shop { async load() { await middle(); } }
async function returning() { return leaf(); }
async function* rows() { await leaf(); }
async function reading() { for await (const row of rows()); }
async function shared() { const promise = leaf(); promise.catch(() => {}); await promise; }
async function handling() { await Promise.resolve().then(function handler() { null.x; }).then(Object); }
async function gathering() { await Promise.all([leaf()]); }
async function waitsForItself() { const promise = (async function inner() { await 0; return new Error(); })(); throw await promise; }
async function report(action) {
  try { await action(); } catch (error) { return frames(error); }
}
async function many() {
  const seen = new Set();
  for (let i = 0; i < 500; i++) seen.add(await report(middle));
  return [...seen].join("\n");
}
const cases = [() => new Shop().load(), returning, reading, shared, handling, gathering, waitsForItself];
cases.reduce((before, action) => before.then(() => report(action)).then(console.log), Promise.resolve()).then(many).then(console.log);
// expect: at leaf (:4:40) | at async middle (:5:34) | at async Shop.load (:6:29) | at async report (:15:9)
// expect: at leaf (:4:40)
// expect: at leaf (:4:40) | at async rows (:8:26) | at async reading (:9:45) | at async report (:15:9)
// expect: at leaf (:4:40)
// expect: at handler (:11:84) | at async handling (:11:29) | at async report (:15:9)
// expect: at leaf (:4:40) | at async gathering (:12:30) | at async report (:15:9)
// expect: at inner (:13:93) | at async waitsForItself (:13:118) | at async report (:15:9)
// expect: at leaf (:4:40) | at async middle (:5:34) | at async report (:15:9) | at async many (:19:42)
