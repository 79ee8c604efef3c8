const crypto = require("node:crypto");
const { Readable, Transform } = require("node:stream");
const { pipeline } = require("node:stream/promises");
const { promisify } = require("node:util");
let seed = 3;
const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
const text = () => "aé漢😀\ud800-0123456789".repeat(below(9)).slice(below(5));
const hex = (bytes) => Buffer.from(bytes).toString("hex");
const FIXED = ["md5", "sha1", "SHA224", "sha256", "sha384", "sha512", "sha3-256", "RSA-SHA256", "blake2b512", "blake2s256"];
for (const name of [...FIXED, "shake128", "shake256"]) {
  const hash = crypto.createHash(name).update(text()).update(text(), "latin1");
  const copy = hash.copy().update(new Uint16Array([below(9999), 2]).subarray(1));
  console.log(name, hash.digest("hex"), copy.digest("base64url"), crypto.hash(name, text(), "base64"));
}
for (const name of FIXED) {
  console.log(crypto.createHmac(name, text()).update(text()).digest("hex"));
  console.log(hex(crypto.pbkdf2Sync(text(), text(), 1 + below(9), below(70), name)));
  console.log(hex(crypto.hkdfSync(name, `k${text()}`, text(), text(), 1 + below(70))));
}
console.log(crypto.createHash("shake256", { outputLength: 3 }).digest(), crypto.getHashes().includes("sha256"));

const key = crypto.createSecretKey("6b6579", "hex");
console.log(key instanceof crypto.KeyObject, key.type, key.symmetricKeySize, key.export(), `${key}`);
console.log(key.equals(crypto.createSecretKey(Buffer.from("key"))), crypto.createHmac("sha256", key).digest("hex"));
console.log(crypto.timingSafeEqual(Buffer.from("ab"), new Uint16Array([0x6261])), crypto.timingSafeEqual(Buffer.from("a"), Buffer.from("b")));

const drawn = new Set(Array.from({ length: 200 }, () => crypto.randomInt(-1, 2)));
console.log([...drawn].sort(), crypto.randomBytes(16).equals(crypto.randomBytes(16)), crypto.constants.RSA_PKCS1_PSS_PADDING);
console.log(Array.from(crypto.randomFillSync(new BigUint64Array(4), 1, 2), (each) => each === 0n));
console.log(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(globalThis.crypto.randomUUID()));
console.log(globalThis.crypto === crypto.webcrypto, globalThis.crypto.getRandomValues(new BigInt64Array(1))[0] !== 0n);

(async () => {
  const hash = crypto.createHash("sha1").setEncoding("hex");
  await pipeline(Readable.from(["a", Buffer.from("b")]), hash, async (digests) => console.log(await digests.toArray()));
  const written = crypto.createHmac("md5", "key");
  written.end("text");
  console.log(hash instanceof Transform, written.read());
  console.log(await promisify(crypto.scrypt)("password", "salt", 8, { cost: 16, blockSize: 2 }));
  console.log(await promisify(crypto.pbkdf2)("password", "salt", 2, 8, "sha1"), await promisify(crypto.hkdf)("sha1", key, "", "", 4));
  console.log((await promisify(crypto.randomBytes)(3)).length, await promisify(crypto.randomInt)(1));
  console.log((await promisify(crypto.generateKey)("aes", { length: 192 })).symmetricKeySize);
  console.log(await crypto.subtle.digest({ name: "SHA-1" }, new TextEncoder().encode("abc")));
})();
