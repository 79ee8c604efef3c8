// Seeded chains of streams whose hooks answer at once, in a tick, in a microtask or in a later turn, and may fail.
const { Readable, Writable, Duplex, Transform, PassThrough, addAbortSignal, pipeline, finished } = require("node:stream");

const [FIRST, COUNT] = /^\d+$/.test(process.argv[2]) ? process.argv.slice(2).map(Number) : [1, 60];
const EVENTS = ["end", "finish", "close", "drain", "pause", "resume", "pipe", "unpipe", "prefinish"];

async function scenario(number) {
  let seed = number * 7919 + 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const pick = (...choices) => choices[below(choices.length)];
  const lines = [];
  const log = (...words) => lines.push(words.join(":"));
  const timing = () => pick((f) => f(), (f) => f(), process.nextTick, queueMicrotask, setImmediate);
  const objectMode = below(2) === 0;
  const failsAt = () => (below(7) === 0 ? below(4) : -1);

  function common(name) {
    const options = { objectMode, highWaterMark: pick(1, 2, 5, 100) };
    const [construct, destroy] = [timing(), timing()];
    if (below(5) === 0) options.construct = (done) => construct(() => done(void log(name, "constructed")));
    if (below(3) === 0) options.destroy = (error, done) => destroy(() => done(error, log(name, "destroyed")));
    return options;
  }

  function observed(name, stream) {
    for (const event of EVENTS) stream.on(event, () => log(name, event));
    stream.on("error", (error) => log(name, "error", error.code ?? error.message));
    if (below(3) === 0) finished(stream, (error) => log(name, "finished", error?.code ?? error?.message));
    return stream;
  }

  function source() {
    const [later, total, failure] = [timing(), below(6), failsAt()];
    if (below(5) === 0) return observed("r", Readable.from(Array.from({ length: total }, (_, index) => `i${index}`)));
    let count = 0;
    function read() {
      log("r", "read");
      const index = count++;
      later(() => (index === failure ? this.destroy(new Error("source")) : this.push(index < total ? `c${index}` : null)));
    }
    return observed("r", new Readable({ ...common("r"), read }));
  }

  function middle(name) {
    if (below(3) === 0) return observed(name, new PassThrough(common(name)));
    const [later, copies, failure] = [timing(), below(3), failsAt()];
    let count = 0;
    function transform(chunk, encoding, done) {
      later(() => {
        for (let copy = 0; copy < copies; copy++) this.push(chunk);
        done(count++ === failure ? new Error(name) : null);
      });
    }
    const flush = pick(undefined, (done) => later(() => done(null, "tail")));
    return observed(name, new Transform({ ...common(name), transform, flush }));
  }

  function sink(name) {
    const [later, failure] = [timing(), failsAt()];
    let count = 0;
    const take = (text, done) => {
      log(name, "write", text);
      later(() => done(count++ === failure ? new Error(name) : null));
    };
    const write = (chunk, encoding, done) => take(chunk, done);
    const writev = pick(undefined, (entries, done) => take(entries.map((entry) => entry.chunk).join("+"), done));
    const final = pick(undefined, (done) => later(() => done(void log(name, "final"))));
    return observed(name, new Writable({ ...common(name), write, writev, final }));
  }

  const chain = () => [source(), ...Array.from({ length: below(3) }, (_, index) => middle(`t${index}`))];
  const piped = () => chain().reduce((from, to) => from.pipe(to));
  const uses = [
    () => piped().pipe(sink("w")),
    () => pipeline(...chain(), sink("w"), (error) => log("pipeline", error?.code ?? error?.message)),
    () => {
      const stream = piped();
      stream.pipe(sink("w1"));
      stream.pipe(sink("w2"));
    },
    () => {
      const [stream, later] = [piped(), timing()];
      stream.on("data", (chunk) => {
        log("data", chunk);
        if (below(2) === 0) later(stream.resume.bind(stream.pause()));
      });
    },
    () => {
      const [stream, size] = [piped(), pick(undefined, 1, 3)];
      stream.on("readable", () => {
        for (let chunk; (chunk = stream.read(size)) !== null; ) log("got", chunk);
      });
    },
    async () => {
      let left = pick(1, 100);
      try {
        for await (const chunk of source()) if (log("item", chunk) && --left === 0) break;
      } catch (error) {
        log("caught", error.message);
      }
    },
    () => {
      const stream = pick(sink, (name) => middle(name).resume())("w");
      const report = (what) => (error) => log(what, error?.code ?? error?.message);
      for (let step = below(9); step > 0; step--) {
        const write = () => log("room", stream.write(`w${step}`, pick(undefined, report("written"))));
        pick(write, write, write, write, () => stream.cork(), () => stream.uncork())();
      }
      pick(() => stream.end(report("ended")), () => stream.end("last"), () => stream.destroy(), () => stream.end().write("late"))();
    },
    () => { // a duplex stream whose sides know nothing of each other
      const [later, total] = [timing(), below(3)];
      let count = 0;
      const read = () => later(() => duplex.push(count < total ? `d${count++}` : null));
      const write = (chunk, encoding, done) => later(() => done(void log("d", "write", chunk)));
      const duplex = observed("d", new Duplex({ ...common("d"), allowHalfOpen: pick(true, false), read, write }));
      source().pipe(duplex).pipe(sink("w"));
    },
    () => {
      const [stream, later] = [piped(), timing()];
      let left = 2;
      if (!objectMode) later(() => stream.setEncoding(pick("utf8", "hex")));
      stream.on("readable", () => {
        const chunk = stream.read(pick(undefined, 1));
        log("got", chunk);
        if (chunk !== null && left-- > 0) stream.unshift(chunk);
      });
    },
    () => {
      const [controller, first, second] = [new AbortController(), timing(), timing()];
      const report = (error) => log("pipeline", error?.code ?? error?.message);
      const streams = [...chain(), sink("w")];
      addAbortSignal(controller.signal, pick(...streams));
      pipeline(...streams, report);
      first(() => second(() => controller.abort()));
    },
    () => {
      const [from, to, later] = [piped(), sink("w"), timing()];
      from.pipe(to, { end: pick(true, false) });
      later(pick(() => from.unpipe(to), () => from.unpipe(to).pipe(to), () => to.destroy(), () => to.end(), () => from.destroy()));
    },
    () => {
      const failure = failsAt();
      async function* double(chunks) {
        let count = 0;
        for await (const chunk of chunks) {
          if (count++ === failure) throw new Error("double");
          yield `${chunk}${chunk}`;
        }
      }
      async function collect(chunks) {
        for await (const chunk of chunks) log("collected", chunk);
        return "all";
      }
      const last = below(2) === 0 ? collect : sink("w");
      pipeline(...chain(), double, last, (error, value) => log("pipeline", error?.code ?? error?.message, value));
    },
  ];
  const use = below(uses.length);
  uses[use]();
  for (let seen = -1, quiet = 0; quiet < 3; quiet = seen === lines.length ? quiet + 1 : 0) {
    seen = lines.length;
    await new Promise(setImmediate);
  }
  console.log(number, `use${use}`, lines.join(" "));
}

(async () => {
  for (let number = FIRST; number < FIRST + COUNT; number++) await scenario(number);
})();
