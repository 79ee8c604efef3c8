// 32-bit operators and charCodeAt.
class Crc32 {
  #table = Uint32Array.from({ length: 256 }, (_, n) => {
    let c = n;
    for (let k = 0; k < 8; k++) c = c & 1 ? 0xedb88320 ^ (c >>> 1) : c >>> 1;
    return c;
  });
  of(text) {
    let crc = -1;
    for (const char of text) crc = (crc >>> 8) ^ this.#table[(crc ^ char.charCodeAt(0)) & 255];
    return (crc ^ -1) >>> 0;
  }
}
const crc32 = new Crc32();
let text = "", result = 0;
for (let i = 0; i < 400; i++) text += `line ${i};`;
for (let round = 0; round < 80; round++) result = crc32.of(`${text}${result}`);
console.log(`${result}`);
