// node: too old
// An error in disposal wraps the one that was pending.
const failing = (error) => ({ [Symbol.dispose]() { throw error; } });
try { using a = failing("alone"); } catch (error) { console.log(error); } // expect: alone
try {
  using a = failing("a"), b = failing("b");
  throw "body";
} catch ({ name, error, suppressed }) {
  console.log(name, error, suppressed.error, suppressed.suppressed); // expect: SuppressedError a b body
}
