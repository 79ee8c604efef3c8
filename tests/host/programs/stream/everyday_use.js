const { Readable, Writable, Transform, PassThrough, Duplex, compose, promises } = require("node:stream");
const { StringDecoder } = require("node:string_decoder");

const upper = () => new Transform({ transform: (chunk, encoding, done) => done(null, String(chunk).toUpperCase()) });

(async () => {
  const seen = [];
  const sink = new Writable({ write: (chunk, encoding, done) => done(void seen.push(chunk)) });
  await promises.pipeline(Readable.from(["a", "b"]), upper(), sink);
  console.log(seen, sink.writableFinished, sink.destroyed, upper() instanceof Writable);

  async function* twice(source) {
    for await (const chunk of source) yield `${chunk}${chunk}`;
  }
  console.log(await promises.pipeline(["x", "y"], twice, (source) => Readable.from(source).toArray()));
  console.log(await Readable.from([1, 2, 3, 4]).map((n) => n * 3).filter((n) => n % 2 === 0).reduce((a, b) => a + b));
  console.log((await compose(upper(), twice).end("q").toArray()).join(""), await Duplex.from(Promise.resolve(1)).toArray());

  const failing = new Readable({ read: () => failing.destroy(new Error("broken")) });
  await promises.pipeline(failing, new PassThrough()).catch((error) => console.log(error.message));

  const text = new PassThrough().setEncoding("utf8");
  for (const byte of Buffer.from("é😀")) text.write(Buffer.of(byte));
  console.log(await text.end().toArray());
  for (const encoding of ["utf8", "utf16le", "base64", "hex"]) {
    const decoder = new StringDecoder(encoding);
    const bytes = Buffer.from("a😀€", encoding === "utf16le" ? encoding : "utf8").subarray(0, -1);
    console.log([...bytes].map((byte) => decoder.write(Buffer.of(byte))).join("") + decoder.end());
  }
})();
