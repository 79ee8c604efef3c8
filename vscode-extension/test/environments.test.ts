import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import { OwnEnvironment } from "../src/engine/environments";

const root = fs.mkdtempSync(path.join(os.tmpdir(), "glassjs environments "));
after(() => fs.rmSync(root, { recursive: true }));

const inStorage = (name: string) => new OwnEnvironment(path.join(root, name, "glassjs-1"), path.join(root, name));
const writing = (text: string) => (folder: string) => fs.promises.writeFile(path.join(folder, "server"), text);
const serverIn = (folder: string) => fs.readFileSync(path.join(folder, "server"), "utf8");

void test("installing again leaves the environment in use whole, and every window then finds the new one", async () => {
  const environment = inStorage("again");
  await environment.replace(writing("old"));
  const inUse = environment.folder;
  await environment.replace(async (folder) => {
    await writing("new")(folder);
    assert.equal(environment.folder, inUse);
  });
  assert.deepEqual([serverIn(inUse), serverIn(inStorage("again").folder)], ["old", "new"]);
});

void test("a failed installation changes nothing", async () => {
  const environment = inStorage("failing");
  await environment.replace(writing("old"));
  const before = fs.readdirSync(path.join(root, "failing"));
  const failing = (folder: string) => writing("half")(folder).then(() => Promise.reject(new Error("no index")));
  await assert.rejects(environment.replace(failing), /no index/);
  assert.equal(serverIn(environment.folder), "old");
  assert.deepEqual(fs.readdirSync(path.join(root, "failing")), before);
});
