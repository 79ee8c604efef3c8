const fs = require("node:fs");

fs.writeFileSync(".env", '\ufeff# settings\r\nGREETING="héllo\\nworld"\r\nexport PORT=8080 # a comment\r\nEMPTY=');
const dotenv = require("dotenv");
console.log(dotenv.config({ quiet: true }), process.env.PORT);
console.log(dotenv.config({ path: "missing.env", quiet: true }).error.code);
