// Small chunks through a Readable, a Transform and a Writable.
const { Readable, Transform, Writable, pipeline } = require("stream");

const chunk = Buffer.alloc(100, "a");
let left = Number(process.argv[2]);
let total = 0;

pipeline(
  new Readable({
    read() {
      this.push(left-- > 0 ? chunk : null);
    },
  }),
  new Transform({ transform: (data, encoding, done) => done(null, data.subarray(1)) }),
  new Writable({
    write(data, encoding, done) {
      total += data.length;
      done();
    },
  }),
  (error) => console.log(error, total),
);
