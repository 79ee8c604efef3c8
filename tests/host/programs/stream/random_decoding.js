// Seeded bytes, valid and not, cut into chunks anywhere: each `write` of a StringDecoder gives the same text.
const { StringDecoder } = require("node:string_decoder");

const [FIRST, COUNT] = /^\d+$/.test(process.argv[2]) ? process.argv.slice(2).map(Number) : [1, 200];
const BYTES = [0x41, 0, 0x80, 0x9f, 0xbf, 0xc3, 0xe2, 0xed, 0xf0, 0xf4, 0xff, 0xd8, 0xdc, 0x3d];

for (let number = FIRST; number < FIRST + COUNT; number++) {
  let seed = number * 7919 + 1;
  const pick = (choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
  const decoder = new StringDecoder(pick(["utf8", "utf8", "utf16le", "base64", "base64url", "hex", "latin1", "ascii"]));
  const chunks = Array.from({ length: 5 }, () => Buffer.from(Array.from({ length: pick([0, 1, 2, 3, 5]) }, () => pick(BYTES))));
  const texts = [...chunks.map((chunk) => decoder.write(chunk)), decoder.end()];
  // In broken UTF-16, Node gives a lone surrogate a call earlier or later, so there the whole text is compared.
  if (decoder.encoding === "utf16le") texts.splice(0, texts.length, texts.join(""));
  console.log(number, decoder.encoding, chunks.map((chunk) => chunk.toString("hex")).join(), ...texts.map(escape));
}
