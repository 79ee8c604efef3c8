import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import { contributes } from "../package.json";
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
const trusted = { folders: [project], trusted: true, searchPath: onPath, interpreters: [] };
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

void test("the interpreter selected in the Python extension comes first, unless it is an untrusted workspace's", () => {
  const selected = environment("conda", "shop");
  const interpreters = [executable(selected, "python3")];
  assert.equal(findGlassjs({ ...trusted, interpreters }, ownEnvironment), selected);
  assert.deepEqual(findPythons({ ...trusted, interpreters }), [...interpreters, executable(onPath, "python3")]);
  // On Windows, the interpreter of conda or of the system lies above the folder of its scripts.
  const above = [executable(path.dirname(selected), "python")];
  assert.equal(findGlassjs({ ...trusted, interpreters: above }, ownEnvironment), selected);

  const planted = { ...untrusted, interpreters: [executable(inWorkspace, "python3")] };
  assert.equal(findGlassjs(planted, ownEnvironment), onPath);
  assert.deepEqual(findPythons(planted), [executable(onPath, "python3")]);
});

void test("a Python from the Microsoft Store is found, though its alias is a link that cannot be followed", () => {
  const aliases = path.join(root, "WindowsApps");
  const alias = executable(aliases, "python");
  fs.mkdirSync(aliases);
  fs.symlinkSync(path.join(root, "unreadable"), alias);
  assert.deepEqual(findPythons({ ...trusted, searchPath: aliases }), [alias]);
  assert.deepEqual(findPythons({ ...untrusted, searchPath: aliases }), [alias]);
  assert.deepEqual(findPythons({ ...untrusted, folders: [root], searchPath: aliases }), []);
});

void test("the setting belongs to a machine, so it is not synchronised to others", () => {
  assert.equal(contributes.configuration.properties["glassjs.path"].scope, "machine-overridable");
});
