// `import()` works in any code, and rejects instead of throwing.
(async () => {
  const path = "../../imported/counter.mjs", namespace = await import(path);
  console.log(namespace.default(), namespace === await import(path)); // expect: hello true
  console.log(await import("./absent.mjs").catch((error) => error.code)); // expect: ERR_MODULE_NOT_FOUND
})();
