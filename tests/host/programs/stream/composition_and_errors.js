// pipeline, finished, compose, Duplex.from and the operators: their results, and their errors.
const stream = require("node:stream");
const { pipeline, finished } = require("node:stream/promises");

const { Duplex, PassThrough, Readable, Transform, Writable, compose } = stream;
const numbers = () => Readable.from([1, 2, 3, 4]);
const letters = () => Readable.from(["a", "b"]);
const sink = () => new Writable({ objectMode: true, write: (chunk, encoding, done) => done() });
const breaking = () => new Transform({ objectMode: true, transform: (chunk, encoding, done) => done(new Error("broken")) });
const fail = () => Promise.reject(new Error("failed"));
const soon = (value) => new Promise((resolve) => setImmediate(resolve, value));
const aborted = { signal: AbortSignal.abort() };
async function* upper(chunks) {
  for await (const chunk of chunks) yield `${chunk}`.toUpperCase();
}
async function join(chunks) {
  let text = "";
  for await (const chunk of chunks) text += chunk;
  return text;
}
const sides = (duplex) => [duplex.readable, duplex.writable, duplex.readableObjectMode, duplex.writableObjectMode];

const cases = {
  pipelineValue: () => pipeline(letters(), upper, join),
  pipelineOfArray: () => new Promise((resolve) => stream.pipeline([letters(), new PassThrough(), sink()], resolve)),
  pipelineOfText: () => pipeline("ab", upper, join),
  pipelineOfGenerator: () => pipeline(async function* ({ signal }) { yield signal.aborted; }, join),
  pipelineTooShort: () => pipeline(letters()),
  pipelineNoCallback: () => stream.pipeline(letters(), sink()),
  pipelineBadSource: () => pipeline(() => 1, sink()),
  pipelineBadStage: () => pipeline(letters(), () => 1, sink()),
  pipelineBadEnd: () => pipeline(letters(), () => 1),
  pipelineNumber: () => pipeline(1, sink()),
  pipelineRejects: () => pipeline(letters(), fail),
  pipelineBreaks: () => pipeline(letters(), breaking(), upper, sink()),
  pipelineAborted: () => pipeline(new PassThrough(), sink(), aborted),
  pipelineIntoDestroyed: () => pipeline(letters(), sink().destroy()),
  pipelineFromDestroyed: () => pipeline(new PassThrough().destroy(), sink()),
  pipelineStopsEarly: () => pipeline(numbers(), async (chunks) => { for await (const chunk of chunks) return chunk; }),
  async pipelineLeavesOpen() {
    const target = new PassThrough();
    await pipeline(letters(), target, { end: false });
    await pipeline(["c"], target, { end: false });
    return [target.writableEnded, `${target.read()}`];
  },
  finishedEarly: () => finished(sink().destroy()),
  finishedAlready: () => [letters().resume()].map((source) => soon().then(() => finished(source)))[0],
  finishedOneSide: () => finished(new PassThrough().end("a"), { readable: false }),
  finishedAborted: () => finished(sink(), aborted),
  finishedNotStream: () => finished({}),
  compose: () => compose(new PassThrough(), upper, new PassThrough()).end("ab").toArray(),
  composeSource: () => compose(letters(), upper).toArray(),
  composeSink: () => pipeline(letters(), compose(upper, async (chunks) => console.log(await join(chunks)))),
  composeClosed: () => finished(compose(letters(), upper, sink())),
  composeSides: () => [compose(letters(), upper), compose(upper, sink()), compose(upper)].map(sides),
  composeBreaks: () => compose(upper, breaking()).end("a").toArray(),
  composeNothing: () => compose(),
  composeMisordered: () => Promise.resolve().then(() => compose(sink(), sink())).catch((error) => error.code),
  composeMethod: () => letters().compose(upper).toArray(),
  async composeLarge() {
    const source = Readable.from(Array(200).fill("a"));
    return (await pipeline(source, compose(new PassThrough({ highWaterMark: 1 }), upper), join)).length;
  },
  fromSides: () => [letters(), sink(), ["a"], "text", soon(1), upper, { readable: letters() }].map((body) => sides(Duplex.from(body))),
  fromBodies: () => Promise.all([letters(), ["a"], "text", soon(1), new Blob(["b"])].map((body) => Duplex.from(body).toArray())),
  fromPair: () => [new PassThrough()].map((both) => join(Duplex.from({ readable: both, writable: both }).end("ab")))[0],
  fromRejection: () => Duplex.from(fail()).toArray(),
  fromFailingFunction: () => pipeline(letters(), Duplex.from(fail)),
  fromValuedFunction: () => pipeline(letters(), Duplex.from(join)),
  fromBadFunction: () => Duplex.from(() => 1),
  fromNumber: () => Duplex.from(1),
  pair: () => [stream.duplexPair()].map(([left, right]) => join(right, left.end("ab")))[0],
  fromNull: () => Readable.from([1, null]).toArray(),
  fromNotIterable: () => Readable.from(1),
  map: () => numbers().map((x) => soon(x * 2), { concurrency: 2 }).filter((x) => x > 2).drop(1).take(5).toArray(),
  flatMap: () => numbers().flatMap((x) => (x % 2 ? [x, x] : letters())).toArray(),
  searches: () => Promise.all(["find", "some", "every"].map((name) => numbers()[name]((x) => x > 2))),
  reduce: () => numbers().reduce((sum, x) => sum + x),
  reduceNothing: () => Readable.from([]).reduce(Math.max),
  takeNone: () => numbers().take(0).toArray(),
  takeNegative: () => numbers().take(-1),
  mapFails: () => numbers().map(fail).toArray(),
  forEachFails: () => numbers().forEach(fail),
  mapAborted: () => numbers().map(soon, aborted).toArray(),
  toArrayAborted: () => numbers().toArray(aborted),
  mapNoFunction: () => numbers().map(1),
  mapNoConcurrency: () => numbers().map(soon, { concurrency: 0 }),
  async iteratorKeepsStream() {
    const source = numbers();
    for await (const x of source.iterator({ destroyOnReturn: false })) if (x) break;
    return source.toArray();
  },
  badChunk: () => new PassThrough().write(1),
  badEncoding: () => new PassThrough().write("a", "none"),
  noRead: () => new Readable().toArray(),
  noWrite: () => new Writable().write("a"),
  instances: () => [new Duplex() instanceof Writable, new Transform() instanceof stream, letters() instanceof Writable],
  oldStatics: () => [stream._isUint8Array(Buffer.alloc(1)), stream._uint8ArrayToBuffer(new Uint8Array(1))],
};

(async () => {
  for (const [name, run] of Object.entries(cases)) {
    console.log(name, await (async () => run())().catch((error) => `throws ${error.code} ${error}`));
  }
})();
