// The web's streams, Blob, and the adapters between them and Node's streams.
const { Readable, Writable, Duplex, PassThrough, isDisturbed } = require("node:stream");
const { pipeline, finished } = require("node:stream/promises");
const consumers = require("node:stream/consumers");

const all = async (iterable) => {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
};
const of = (...items) => ReadableStream.from(items);
const log = [];
const logging = (extra) =>
  new WritableStream({
    write: (chunk) => void log.push(chunk),
    close: () => void log.push("close"),
    abort: (reason) => void log.push(`abort ${reason}`),
    ...extra,
  });
const endless = () => new ReadableStream({ pull: (c) => c.enqueue(1), cancel: (why) => void log.push(`cancel ${why}`) });
const failing = () => new ReadableStream({ pull: (c) => c.error("broken") });

const cases = {
  shown: () => [of(), logging(), new TransformStream(), new CountQueuingStrategy({ highWaterMark: 2 })],
  async pullsUpToTheMark() {
    new ReadableStream({ pull: (c) => c.enqueue(log.push(c.desiredSize)) }, { highWaterMark: 3 });
    await new Promise(setImmediate);
  },
  tee: () => Promise.all(of(1, 2, 3).tee().map(all)),
  teeCancels: () => Promise.all(endless().tee().map((branch, index) => branch.cancel(index))),
  teeFails: () => Promise.allSettled(failing().tee().map(all)),
  async breakCancels() {
    const stream = endless();
    for await (const item of stream) if (item) break;
    return [stream.locked, isDisturbed(stream)];
  },
  locked: () => [of()].map((stream) => [stream.getReader(), stream.getReader()]),
  released() {
    const reader = new ReadableStream().getReader();
    const pending = reader.read();
    reader.releaseLock();
    return pending;
  },
  closedTwice: () => new ReadableStream({ start: (c) => c.close(c.close()) }),
  badMark: () => new ReadableStream({}, { highWaterMark: -1 }),
  badType: () => new ReadableStream({ type: "other" }),
  badSize: () => new ReadableStream({ start: (c) => c.enqueue(1) }, { size: () => NaN }),
  notIterable: () => ReadableStream.from(1),
  illegal: () => new ReadableStreamDefaultController(),
  bytes: () => all(new ReadableStream({ type: "bytes", start: (c) => c.close(c.enqueue(new Uint16Array([258]))) })),
  allocated() {
    const pull = (c) => c.byobRequest.respond(c.byobRequest.view.fill(7).length - 1);
    return new ReadableStream({ type: "bytes", autoAllocateChunkSize: 3, pull }).getReader().read().then((r) => r.value);
  },
  pipe: () => of(1, 2, 3).pipeTo(logging()),
  pipeLeavesOpen: () => of(1).pipeTo(logging(), { preventClose: true }),
  pipeFromFailure: () => failing().pipeTo(logging()),
  pipeIntoFailure: () => endless().pipeTo(logging({ write: () => Promise.reject("full") })),
  pipeAborted: () => endless().pipeTo(logging(), { signal: AbortSignal.abort("stop") }).catch(() => {}).then(() => log.splice(0).length),
  async writer() {
    const writer = logging().getWriter();
    const sizes = [writer.desiredSize, writer.write(1) && writer.desiredSize, writer.write(2) && writer.desiredSize];
    await writer.ready;
    await writer.close();
    return [sizes, writer.desiredSize, await writer.closed];
  },
  abortedWriter() {
    const writer = logging().getWriter();
    return Promise.allSettled([writer.write(1), writer.abort("no"), writer.closed, writer.ready, writer.write(2)]);
  },
  transform() {
    const steps = { start: (c) => c.enqueue(0), transform: (x, c) => x % 2 && c.enqueue(x), flush: (c) => c.enqueue(9) };
    return all(of(1, 2, 3, 4, 5).pipeThrough(new TransformStream(steps)).pipeThrough(new TransformStream()));
  },
  transformFails: () => all(endless().pipeThrough(new TransformStream({ transform: () => Promise.reject("bad") }))),
  terminates: () => all(endless().pipeThrough(new TransformStream({ transform: (x, c) => c.terminate() }))),
  text: () => all(of("a\ud83d", "\ude00", "", "\ud83d").pipeThrough(new TextEncoderStream()).pipeThrough(new TextDecoderStream())),
  async blob() {
    const blob = new Blob(["é", new Uint8Array([33]), new Blob([12])], { type: "Text/Plain" });
    const file = new File([blob], "a.txt", { lastModified: 5 });
    return [blob, file, await blob.slice(-3, -1).text(), await file.arrayBuffer(), await consumers.text(blob.stream())];
  },
  blobOfText: () => new Blob("text"),
  consumers: () => Promise.all(Object.values(consumers).map((consume) => consume(Readable.from(["[1,", Buffer.from("2]")])))),
  fromWeb: () => Readable.fromWeb(of("a", "b"), { objectMode: true }).toArray(),
  fromFailingWeb: () => Readable.fromWeb(failing()).toArray(),
  toWeb: () => all(Readable.toWeb(Readable.from(["ab"], { objectMode: false }))),
  writableFromWeb: () => pipeline(["a", "b"], Writable.fromWeb(logging(), { objectMode: true })),
  writableToWeb: () => of("a", "b").pipeTo(Writable.toWeb(new Writable({ highWaterMark: 1, write: (c, e, done) => setImmediate(done, void log.push(c)) }))),
  duplexToWeb: () => consumers.text(of("a", "b").pipeThrough(Duplex.toWeb(new PassThrough()))),
  duplexFromWeb: () => consumers.text(Duplex.fromWeb(new TransformStream()).end("ab")),
  inPipeline: () => pipeline(of("a"), new TransformStream(), logging()),
  finished: () => finished(failing()),
};

(async () => {
  for (const [name, run] of Object.entries(cases)) {
    const outcome = await (async () => run())().catch((error) => `throws ${error.code} ${error}`);
    await new Promise(setImmediate);
    console.log(name, outcome, log.splice(0));
  }
})();
