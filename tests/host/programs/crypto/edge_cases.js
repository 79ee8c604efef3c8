const crypto = require("node:crypto");
(async () => {
  for (const action of [
    () => crypto.createHash("x"),
    () => crypto.createHash("md5").update(1),
    () => {
      const h = crypto.createHash("md5");
      h.digest();
      h.digest();
    },
    () => crypto.createHash("md5").digest("zz"),
    () => crypto.createHash("md5", { outputLength: 3 }),
    () => crypto.createHash("sha-256").digest("hex"),
    () => crypto.createHmac("x", "a"),
    () => crypto.createHmac("md5", 1),
    () => {
      const h = crypto.createHmac("md5", "");
      h.digest();
      return [h.digest(), h.digest("hex")];
    },
    () => crypto.hash("x", "a"),
    () => crypto.hash("md5", 1),
    () => crypto.hash("md5", "a", "zz"),
    () => crypto.randomBytes(-1),
    () => crypto.randomBytes(1.5).length,
    () => crypto.randomInt(1, 1),
    () => crypto.randomInt(1.5),
    () => crypto.randomInt(0, 2 ** 48 + 1),
    () => crypto.randomFillSync(1),
    () => crypto.randomFillSync(Buffer.alloc(2), 3),
    () => crypto.randomFillSync(Buffer.alloc(2), 1, 2),
    () => crypto.pbkdf2Sync("a", "b", 0, 1, "md5"),
    () => crypto.pbkdf2Sync(1, "b", 1, 1, "md5"),
    () => crypto.pbkdf2Sync("a", "b", 1, 1, "x"),
    () => crypto.pbkdf2Sync("a", "b", 1, 0, "md5"),
    () => crypto.scryptSync("a", "b", 1, { N: 3 }),
    () => crypto.scryptSync("a", "b", 1, { N: 2, cost: 2 }),
    () => crypto.hkdfSync("md5", "a", "b", "c", 9999),
    () => crypto.hkdfSync("md5", "a", "b", "c", 2),
    () => crypto.hkdfSync("md5", "a", "b", "c".repeat(2000), 2),
    () => crypto.hkdfSync("md5", 1, "b", "c", 2),
    () => crypto.timingSafeEqual("a", "b"),
    () => crypto.timingSafeEqual(Buffer.alloc(1), Buffer.alloc(2)),
    () => crypto.createSecretKey(1),
    () => crypto.createSecretKey("a").export({ format: "jwk" }),
    () => crypto.createSecretKey("a").export({ format: "x" }),
    () => crypto.generateKeySync("aes", { length: 1 }),
    () => crypto.generateKeySync("x", { length: 1 }),
    () => crypto.generateKeySync("hmac", { length: 1 }),
    () => crypto.getRandomValues(new Float32Array(1)),
    () => crypto.getRandomValues(new Uint8Array(65537)),
    () => crypto.subtle.digest("md5", Buffer.alloc(1)),
    () => crypto.subtle.digest("sha-1", "a"),
  ]) {
    let outcome;
    try {
      outcome = await action();
    } catch (error) {
      outcome = `${error.name} ${error.code} ${error.message}`;
    }
    console.log(String(action).slice(6), "->", outcome);
  }
})();
