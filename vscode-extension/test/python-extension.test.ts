import assert from "node:assert/strict";
import { test } from "node:test";
import { type PythonApi, selectedInterpreters } from "../src/engine/python-extension";

const api: PythonApi<string> = {
  environments: {
    getActiveEnvironmentPath: (folder) => ({ path: folder ?? "global" }),
    resolveEnvironment: ({ path }) =>
      Promise.resolve(path === "none" ? undefined : { executable: { uri: { fsPath: `${path}/python` } } }),
    onDidChangeActiveEnvironmentPath: () => ({ dispose: () => undefined }),
  },
};

void test("each folder's interpreter is asked for, or the window's", async () => {
  assert.deepEqual(await selectedInterpreters(Promise.resolve(api), ["a", "none", "b"]), ["a/python", "b/python"]);
  assert.deepEqual(await selectedInterpreters(Promise.resolve(api), []), ["global/python"]);
});

void test("a Python extension that is missing, fails or never answers has selected nothing", async () => {
  assert.deepEqual(await selectedInterpreters(undefined, ["a"]), []);
  assert.deepEqual(await selectedInterpreters(Promise.reject(new Error("broken")), ["a"]), []);
  assert.deepEqual(await selectedInterpreters(new Promise<never>(() => undefined), ["a"], 1), []);
});
