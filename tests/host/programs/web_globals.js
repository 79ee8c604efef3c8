const attempt = (action) => {
  try { console.log(action()); } catch (error) { console.log(error.name, error.code, error instanceof Error); }
};
for (const text of ["", "QQ", "QQ==", "Q Q\n==", "QUJD", "/+8=", "Q", "QQ=", "Q===", "é", null]) attempt(() => atob(text));
for (const text of ["", "A", "ÿ\0", "€", 12]) attempt(() => btoa(text));

const encoder = new TextEncoder();
console.log(encoder.encoding, encoder.encode("aé€😀\ud800"), encoder.encode());
for (const room of [0, 2, 3, 6, 7, 20]) console.log(encoder.encodeInto("aé😀b", new Uint8Array(room)));
const bytes = (...values) => new Uint8Array(values);
for (const data of [bytes(0xef, 0xbb, 0xbf, 65), bytes(0xf0, 0x9f, 65, 0xff), bytes(0xed, 0xa0, 0x80), bytes(65, 66, 67).subarray(1), bytes(65).buffer, "text"]) {
  for (const options of [{}, { fatal: true }, { ignoreBOM: true }]) attempt(() => escape(new TextDecoder("UTF8", options).decode(data)));
}
const decoder = new TextDecoder();
console.log([...encoder.encode("\ufeff€😀")].map((byte) => decoder.decode(bytes(byte), { stream: true })), decoder.decode(bytes(0xe2)));
attempt(() => new TextDecoder("utf-16").decode(bytes(0xff, 0xfe, 0x3d, 0xd8, 0, 0xde)));
attempt(() => new TextDecoder("latin1").decode(bytes(0xe9)));
attempt(() => new TextDecoder("nonsense"));

class Point { x = 1; get computed() { return 2; } }
const buffer = new ArrayBuffer(4);
const original = {
  list: Object.assign([1, , 3], { extra: 1 }), map: new Map([[{}, new Set([1n])]]), date: new Date(5), pattern: /a/g, point: new Point(),
  boxed: [Object(1), Object("s")], views: [new Uint16Array(buffer, 2), new DataView(buffer)], get getter() { return 3; }, [Symbol()]: 1,
};
original.self = original;
const copy = structuredClone(original);
console.dir(copy, { depth: 4 });
console.log(copy.self === copy, copy.list !== original.list, copy.views[0].buffer === copy.views[1].buffer);
const error = structuredClone(new RangeError("message", { cause: [1] }));
console.log(error instanceof RangeError, error.message, error.cause);
console.log(structuredClone(buffer, { transfer: [buffer] }).byteLength, buffer.byteLength);
for (const value of [() => {}, Symbol(), { inner: new WeakMap() }, Promise.resolve(), new Proxy({}, {})]) attempt(() => structuredClone(value));
console.log(`${new DOMException("stopped", "AbortError")}`, performance.now() <= performance.now(), performance.timeOrigin > 1e12);
