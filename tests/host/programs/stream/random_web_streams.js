// Seeded chains of web streams whose steps answer at once or a turn later, and may fail. Each part's own calls are
// compared, and the outcome. The standard leaves open how many microtasks a pipe takes, and so how far it reads ahead.
const [FIRST, COUNT] = /^\d+$/.test(process.argv[2]) ? process.argv.slice(2).map(Number) : [1, 60];

async function scenario(number) {
  let seed = number * 7919 + 1;
  const pick = (...choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
  const logs = { source: [], sink: [] };
  const failing = pick("", "", "pull", "transform", "flush", "write", "close", "start");
  const turn = () => new Promise(setImmediate);
  const strategy = () => ({ highWaterMark: pick(1, 2, 9) });
  function step(name, work = () => {}) {
    const isLate = pick(true, false);
    return async (...values) => {
      if (isLate || name === failing) await turn();
      if (name === failing) throw name;
      work(...values);
    };
  }
  let count = 0;
  const total = ["", "flush", "close"].includes(failing) ? pick(0, 1, 5) : Infinity;
  const pull = step("pull", (controller) => (count < total ? controller.enqueue(count++) : controller.close()));
  let stream = new ReadableStream({ pull, cancel: (reason) => void logs.source.push(reason) }, strategy());
  const transformer = { transform: step("transform", (x, controller) => controller.enqueue(x * 2)), flush: step("flush") };
  stream = stream.pipeThrough(new TransformStream(transformer, strategy(), pick(undefined, strategy())));
  if (pick(true, false)) stream = stream.pipeThrough(new TransformStream());
  const sink = {
    start: step("start"),
    write: step("write", (x) => failing === "flush" || logs.sink.push(x)),
    close: step("close", () => logs.sink.push("closed")),
    abort: (reason) => void logs.sink.push(reason),
  };
  const target = new WritableStream(sink, strategy());
  const options = { preventAbort: pick(true, false), preventCancel: pick(true, false), preventClose: pick(true, false, false) };
  const outcome = await stream.pipeTo(target, options).then(() => "done", (error) => error);
  for (let left = 12; left > 0; left--) await turn();
  console.log(number, failing || "none", outcome, stream.locked, target.locked, JSON.stringify(logs));
}

(async () => {
  for (let number = FIRST; number < FIRST + COUNT; number++) await scenario(number);
})();
