// Seeded text and bytes, well formed and not, through each encoding in both directions.
let seed = 1;
const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
const PIECES = ["a", "Zm9v", "F0", "9", "=", "-", "_", "+", "/", " ", "\n", "é", "€", "😀", "\ud800", "\udc00", "\0"];

for (let round = 0; round < 150; round++) {
  const text = Array.from({ length: below(7) }, () => PIECES[below(round % 2 ? 10 : PIECES.length)]).join("");
  const bytes = Buffer.from(Array.from({ length: below(9) }, () => [below(128), 128 + below(64), 192 + below(64)][below(3)]));
  for (const encoding of ["utf8", "UTF-16LE", "latin1", "ascii", "hex", "base64", "base64url"]) {
    const target = Buffer.alloc(below(6));
    const results = [Buffer.from(text, encoding), Buffer.byteLength(text, encoding), target.write(text, encoding), target];
    console.log(encoding, JSON.stringify([text, bytes.toString(encoding)]), ...results);
  }
}
