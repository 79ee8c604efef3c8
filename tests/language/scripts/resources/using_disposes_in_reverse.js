// node: too old
// `using` disposes at the end of its block, last first, and skips null and undefined.
const log = [], open = (name) => ({ name, [Symbol.dispose]() { log.push(this.name); } });
{
  using a = open("a"), none = null, b = open("b");
  log.push("body");
}
console.log(log.join()); // expect: body,b,a
try { using plain = {}; } catch (error) { console.log(error.name); } // expect: TypeError
try { using fixed = null; fixed = 1; } catch (error) { console.log(error.name); } // expect: TypeError
