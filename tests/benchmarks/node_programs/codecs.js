// Text to bytes and back, in each of Buffer's encodings.
const bytes = Buffer.alloc(Number(process.argv[2]), "plain text, é and 😀");

for (const encoding of ["utf8", "utf16le", "latin1", "hex", "base64", "base64url"]) {
  const text = bytes.toString(encoding);
  console.log(text.length, Buffer.byteLength(text, encoding), Buffer.from(text, encoding).equals(bytes));
}
