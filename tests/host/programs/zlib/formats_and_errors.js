// zlib in its three forms. Compressed bytes are not printed where they depend on the build of the library.
const zlib = require("node:zlib");
const { promisify } = require("node:util");
const { Readable } = require("node:stream");
const { buffer, text } = require("node:stream/consumers");

let seed = 1;
const noise = Buffer.from(Array.from({ length: 1000 }, () => (seed = (seed * 48271) % 2147483647)));
const large = Buffer.concat(Array(300).fill(noise));
const hello = zlib.gzipSync("hello");
const dictionary = Buffer.from("hello world");
const pieces = (data, size) => Array.from({ length: Math.ceil(data.length / size) }, (_, i) => data.subarray(i * size, (i + 1) * size));

const cases = {
  known: () => zlib.unzipSync(Buffer.from("eJzLSM3JyQcABiwCFQ==", "base64")).toString(),
  crc32: () => [zlib.crc32("hello"), zlib.crc32(Buffer.from("lo"), zlib.crc32("hel"))],
  constants: () => [zlib.constants.Z_FINISH, zlib.Z_SYNC_FLUSH, zlib.codes[-5], zlib.constants.BROTLI_OPERATION_FLUSH],
  async roundTrips() {
    const results = [];
    for (const [pack, unpack] of [["gzip", "gunzip"], ["deflate", "inflate"], ["deflateRaw", "inflateRaw"], ["gzip", "unzip"]]) {
      for (const [data, options] of [[large, { level: 0 }], [large, { strategy: 1, memLevel: 2 }], [noise, { windowBits: 9 }], [Buffer.alloc(0)]]) {
        results.push(zlib[`${unpack}Sync`](await promisify(zlib[pack])(data, options)).equals(data));
        results.push((await promisify(zlib[unpack])(zlib[`${pack}Sync`](data, options))).equals(data));
      }
    }
    return results.join();
  },
  members: () => zlib.gunzipSync(Buffer.concat([hello, hello, Buffer.alloc(3)])).toString(),
  membersByteByByte: () => text(Readable.from(pieces(Buffer.concat([hello, hello]), 1)).pipe(zlib.createUnzip())),
  junkAfterGzip: () => zlib.gunzipSync(Buffer.concat([hello, Buffer.from("junk")])),
  async junkAfterDeflate() {
    const stream = zlib.createInflate();
    stream.write(Buffer.concat([zlib.deflateSync("a"), Buffer.from("junk")]));
    return [await text(stream), stream.bytesWritten];
  },
  cutShort: () => zlib.gunzipSync(hello.subarray(0, -3)),
  cutShortStream: () => text(zlib.createGunzip().end(hello.subarray(0, -3))),
  cutShortAllowed: () => zlib.gunzipSync(hello.subarray(0, -3), { finishFlush: zlib.constants.Z_SYNC_FLUSH }),
  empty: () => zlib.gunzipSync(""),
  emptyStream: () => text(zlib.createGunzip().end()),
  corrupt: () => promisify(zlib.gunzip)(Buffer.concat([hello.subarray(0, -8), Buffer.alloc(8)])),
  tooLarge: () => zlib.gunzipSync(hello, { maxOutputLength: 4 }),
  justFits: () => zlib.gunzipSync(hello, { maxOutputLength: 5 }),
  tooLargeLater: () => promisify(zlib.gunzip)(zlib.gzipSync(large), { maxOutputLength: 20000 }),
  dictionary: () => zlib.inflateSync(zlib.deflateSync("hello", { dictionary }), { dictionary }),
  rawDictionary: () => zlib.inflateRawSync(zlib.deflateRawSync("hello", { dictionary }), { dictionary }),
  noDictionary: () => zlib.inflateSync(zlib.deflateSync("hello", { dictionary })),
  wrongDictionary: () => zlib.inflateSync(zlib.deflateSync("hello", { dictionary }), { dictionary: noise }),
  badInput: () => zlib.gzipSync(1),
  badLevel: () => zlib.gzipSync("", { level: 10 }),
  badWindow: () => zlib.createGzip({ windowBits: 8 }),
  badChunkSize: () => zlib.createGzip({ chunkSize: 1 }),
  hugeChunkSize: () => promisify(zlib.gunzip)(hello, { chunkSize: 2 ** 24 }),
  paddingThenJunk: () => text(Readable.from([hello, Buffer.alloc(2), hello]).pipe(zlib.createGunzip())),
  noCallback: () => zlib.gzip("a"),
  info: () => zlib.gunzipSync(hello, { info: true }).engine.bytesWritten,
  async flush() {
    const stream = zlib.createDeflateRaw();
    stream.write("abc");
    await new Promise((resolve) => stream.flush(zlib.constants.Z_SYNC_FLUSH, resolve));
    return stream.read();
  },
  params: () =>
    Promise.all([zlib.createGzip(), zlib.createDeflate()].map(async (stream) => {
      stream.write("a".repeat(500));
      stream.params(0, 0, () => stream.end("b".repeat(500)));
      const packed = await buffer(stream);
      return [stream instanceof zlib.Gzip || packed.length > 500, packed.length < 600, zlib.unzipSync(packed).length];
    })),
  async backpressure() {
    const stream = zlib.createGunzip().end(zlib.gzipSync(large));
    await new Promise((resolve) => setTimeout(resolve, 30));
    return [stream.readableLength < 50000, (await buffer(stream)).equals(large)];
  },
  web: () => text(new Blob(["hello"]).stream().pipeThrough(new CompressionStream("gzip")).pipeThrough(new DecompressionStream("gzip"))),
  webCorrupt: () => text(new Blob(["hello"]).stream().pipeThrough(new DecompressionStream("deflate"))),
};

(async () => {
  for (const [name, run] of Object.entries(cases)) {
    console.log(name, await (async () => run())().catch((error) => `throws ${error.code} ${error.errno} ${error}`));
  }
})();
