// A module is strict, has no `this`, knows its URL and may await at its top level.
console.log(this, import.meta.url.split("/").at(-1), import.meta === import.meta);
// expect: undefined modules_are_strict_and_may_await.mjs true
try { undeclared = 1; } catch (error) { console.log(error.name); } // expect: ReferenceError
console.log(await Promise.resolve("awaited")); // expect: awaited
