const fs = require("fs-extra");
const { pipeline } = require("node:stream/promises");

async function main() {
  await fs.outputJson("site/data/é.json", { list: [1, 2] }, { spaces: 2 });
  await fs.ensureFile("site/empty/.keep");
  await fs.ensureSymlink("site/data/é.json", "site/link.json");
  fs.utimesSync("site/data/é.json", 10, 20);
  await fs.copy("site", "backup/site", { preserveTimestamps: true, filter: (path) => !path.endsWith(".keep") });
  fs.moveSync("backup/site/data", "backup/moved");
  await pipeline(fs.createReadStream("site/link.json"), fs.createWriteStream("backup/streamed.json"));
  console.log(await fs.readJson("backup/streamed.json"), fs.statSync("backup/moved/é.json").mtime);
  console.log(fs.readdirSync("backup", { recursive: true }).sort());
  await fs.move("site", "backup").catch((error) => console.log(error.message));
  await pipeline(fs.createReadStream("none"), process.stderr).catch((error) => console.log(error.code));
  await fs.emptyDir("site");
  await fs.remove("backup");
  console.log(await fs.pathExists("backup"), await fs.readdir("site"));
}

main();
