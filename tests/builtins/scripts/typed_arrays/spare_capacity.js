// A buffer that is resized keeps spare bytes, which no program may see.
const buffer = new ArrayBuffer(100, { maxByteLength: 1000 });
const bytes = new Uint8Array(buffer);
buffer.resize(101);
bytes.fill(7);
buffer.resize(90);
console.log(buffer.byteLength, bytes.length, bytes.indexOf(0), bytes.lastIndexOf(7)); // expect: 90 90 -1 89
buffer.resize(120);
console.log(bytes.indexOf(0), bytes.lastIndexOf(7), bytes.lastIndexOf(0), bytes.at(-1)); // expect: 90 89 119 0
console.log(buffer.slice(88).byteLength, new DataView(buffer).byteLength, structuredClone(buffer).byteLength); // expect: 32 120 120
const part = bytes.subarray(85, 95);
console.log(part.indexOf(0), part.indexOf(7, 5), part.lastIndexOf(7, -7), part.includes(263)); // expect: 5 -1 3 false
buffer.resize(10);
console.log(part.length, bytes.join("")); // expect: 0 7777777777
