// A rejection is thrown at its `await`, and `finally` may await too.
(async () => {
  try { await Promise.reject("no"); } catch (error) { console.log(error); } // expect: no
  console.log(await (async () => { try { return "kept"; } finally { await 0; } })()); // expect: kept
})();
