const buffer = require("node:buffer");
function show(label, action) {
  try {
    console.log(label, action());
  } catch (error) {
    console.log(label, error.name, error.code, error.message);
  }
}
const hello = () => Buffer.from("héllo wörld 😀");

for (const source of ["abc", [1, 256, -1, "7"], new Uint16Array([1, 258]), new String("boxed"), { length: 2, 0: 9 },
  { type: "Buffer", data: [4, 5] }, { [Symbol.toPrimitive]: () => "hint" }, { length: "x" }, 5, null, undefined, {}, () => {}]) {
  show("from", () => Buffer.from(source));
}
show("shared", () => {
  const memory = new ArrayBuffer(8);
  Buffer.from(memory, 2, 4).fill(7);
  return [memory, Buffer.from(memory, 6).length];
});
show("outside", () => Buffer.from(new ArrayBuffer(2), 3));
show("too long", () => Buffer.from(new ArrayBuffer(2), 1, 2));
show("encoding", () => Buffer.from("a", "klingon"));
show("alloc", () => [Buffer.alloc(3), Buffer.alloc(5, "ab"), Buffer.alloc(4, "6162", "hex"), Buffer.alloc(2, 257)]);
show("alloc", () => Buffer.alloc("3"));
show("alloc", () => Buffer.alloc(3, "zz", "hex"));
show("of", () => [Buffer.of(1, 2), Buffer.copyBytesFrom(new Uint16Array([1, 2, 3]), 1, 1)]);
show("concat", () => [Buffer.concat([hello(), new Uint8Array(1)]), Buffer.concat([hello()], 3), Buffer.concat([Buffer.of(1)], 3)]);
show("concat", () => Buffer.concat([hello(), "text"]));
show("kind", () => [Buffer.isBuffer(hello()), Buffer.isBuffer(new Uint8Array(1)), hello() instanceof Uint8Array]);
show("species", () => [hello().map((byte) => byte & 1), hello().filter((byte) => byte > 200), hello().subarray(-4)]);
show("slice shares", () => {
  const whole = hello();
  whole.slice(0, 2).fill("X");
  return [whole.toString(), whole.slice(3, 1).length, whole.toString("utf8", 3, 6), whole.toString("hex", -5, 2)];
});
show("json", () => JSON.stringify(Buffer.of(1, 2)));
show("inspect", () => [Buffer.alloc(51), Buffer.alloc(0), Object.assign(Buffer.of(1), { tag: { a: 1 } })]);
show("write", () => {
  const target = Buffer.alloc(6);
  return [target.write("a😀😀"), target.write("ff00", 4, "hex"), target.write("xyz", 1, 1), target.write("abc", 3, "utf16le"), target];
});
show("write", () => Buffer.alloc(2).write("a", 3));
show("copy", () => {
  const whole = Buffer.from("abcdef");
  return [whole.copy(whole, 2, 0, 3), whole.toString(), whole.copy(Buffer.alloc(2)), whole.copy(Buffer.alloc(2), 5)];
});
show("copy", () => hello().copy(Buffer.alloc(1), -1));
show("compare", () => [Buffer.compare(Buffer.of(1), Buffer.of(1, 0)), hello().compare(hello(), 1, 3, 1, 3), hello().equals(hello())]);
show("equals", () => hello().equals("x"));
for (const wanted of ["l", "", "ö", 108, 364, Buffer.from("lo"), "missing"]) {
  for (const offset of [undefined, 4, -3, -100, 100, null, "latin1"]) {
    show("search", () => [hello().indexOf(wanted, offset), hello().lastIndexOf(wanted, offset), hello().includes(wanted, offset)]);
  }
}
show("search", () => Buffer.from("\u0100\u0001a", "utf16le").indexOf("\u0101", "utf16le"));
show("search", () => hello().indexOf({}));
show("swap", () => [Buffer.of(1, 2, 3, 4).swap16(), Buffer.of(1, 2, 3, 4).swap32(), Buffer.from("abcdefgh").swap64().toString()]);
show("swap", () => Buffer.of(1).swap16());

const sample = Buffer.from("f1e2d3c4b5a69788", "hex");
for (const name of Object.keys(Buffer.prototype).filter((key) => key.startsWith("read")).sort()) {
  const written = Buffer.alloc(8);
  const value = sample[name](0, 5);
  show(name, () => [value, written[name.replace("read", "write")](value, 0, 5), written]);
  show(name, () => sample[name](8, 5));
}
show("range", () => sample.writeUInt8(256));
show("range", () => sample.writeInt16BE(-40000));
show("range", () => sample.writeUIntLE(2 ** 48, 0, 6));
show("range", () => sample.writeBigInt64LE(2n ** 63n));
show("range", () => sample.writeBigUInt64LE(-1n));
show("range", () => sample.readUInt8(1.5));
show("range", () => sample.readUInt8("1"));
show("range", () => sample.readIntLE(0, 7));
show("range", () => Buffer.alloc(1).readUInt16LE());

show("module", () => [buffer.isUtf8(hello()), buffer.isUtf8(Buffer.of(255)), buffer.isAscii(hello()), buffer.Buffer === Buffer]);
show("transcode", () => buffer.transcode(Buffer.from("é€"), "utf8", "latin1"));
buffer.INSPECT_MAX_BYTES = 2;
show("shorter", hello);
