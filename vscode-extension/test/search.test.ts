import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import { executable, findConfigured, findGlassjs, findPythons, scriptsOf } from "../src/engine/search";

const root = fs.mkdtempSync(path.join(os.tmpdir(), "glassjs search "));
after(() => fs.rmSync(root, { recursive: true }));

function environment(...place: string[]): string {
  const scripts = scriptsOf(path.join(root, ...place));
  fs.mkdirSync(scripts, { recursive: true });
  for (const name of ["glassjs", "glassjs-lsp", "glassjs-dap", "python3"]) {
    fs.writeFileSync(executable(scripts, name), "");
  }
  return scripts;
}

const [inWorkspace, onPath, own] = [environment("project", ".venv"), environment("project-tools"), environment("own")];
const [project, ownEnvironment] = [path.join(root, "project"), path.dirname(own)];
const trusted = { folders: [project], trusted: true, searchPath: onPath };
const untrusted = { ...trusted, trusted: false };

void test("the workspace's environment comes first, then the PATH, then the extension's own", () => {
  assert.equal(findGlassjs(trusted, ownEnvironment), inWorkspace);
  assert.equal(findGlassjs({ ...trusted, folders: [] }, ownEnvironment), onPath);
  assert.equal(findGlassjs({ ...trusted, folders: [], searchPath: "" }, ownEnvironment), own);
  assert.equal(findGlassjs({ ...trusted, folders: [], searchPath: "" }, path.join(root, "absent")), undefined);
});

void test("the setting names the command, its folder or its environment", () => {
  for (const setting of [executable(inWorkspace, "glassjs"), inWorkspace, ".venv", "${workspaceFolder}/.venv"]) {
    assert.equal(findConfigured(setting, trusted), inWorkspace);
  }
  assert.equal(findConfigured(executable(inWorkspace, "absent"), trusted), undefined);
});

void test("an untrusted workspace supplies no program, by its environment, the PATH or the setting", () => {
  const activated = { ...untrusted, searchPath: [inWorkspace, onPath].join(path.delimiter) };
  assert.equal(findGlassjs(activated, ownEnvironment), onPath);
  assert.deepEqual(findPythons(activated), [executable(onPath, "python3")]);
  assert.equal(findConfigured(".venv", untrusted), undefined);
  assert.equal(findConfigured(inWorkspace, untrusted), undefined);
  assert.equal(findConfigured(onPath, untrusted), onPath);
});

void test("nor does it through a link, in either direction", () => {
  const [alias, linking] = [path.join(root, "alias"), path.join(root, "linking")];
  fs.symlinkSync(project, alias);
  fs.mkdirSync(linking);
  fs.symlinkSync(path.dirname(onPath), path.join(linking, ".venv"));
  assert.equal(findGlassjs({ ...untrusted, searchPath: scriptsOf(path.join(alias, ".venv")) }, ownEnvironment), own);
  assert.equal(findGlassjs({ ...untrusted, folders: [alias], searchPath: inWorkspace }, ownEnvironment), own);
  assert.equal(findGlassjs({ ...untrusted, folders: [linking], searchPath: "" }, ownEnvironment), own);
});

void test("a relative entry of the PATH is passed over", () => {
  assert.deepEqual(findPythons({ ...trusted, searchPath: path.relative(".", onPath) }), []);
});
