// A file read line by line, with `for await`.
const fs = require("fs");
const { tmpdir } = require("os");
const { join } = require("path");
const { createInterface } = require("readline");

async function main(folder) {
  const path = join(folder, "lines.txt");
  fs.writeFileSync(path, "2024-05-01,GET,/café/menu,200\n".repeat(Number(process.argv[2])));
  let total = 0;
  for await (const line of createInterface({ input: fs.createReadStream(path) })) total += line.length;
  console.log(total);
}

const folder = fs.mkdtempSync(join(tmpdir(), "lines-"));
main(folder).finally(() => fs.rmSync(folder, { recursive: true }));
