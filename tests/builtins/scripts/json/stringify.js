function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
}

let rope = "";
for (let i = 0; i < 3000; i++) rope += "é\n";
console.log(JSON.stringify({ [rope]: rope }).length); // expect: 18007
console.log(JSON.stringify(["\ud800", "a\udc00\ud800\udc00".slice(0, 3), "\x7f\x1f"]).replace("\x7f", "DEL")); // expect: ["\ud800","a\udc00\ud800","DEL\u001f"]
console.log(JSON.stringify({ 2: -0, 1: 1e21, a: undefined, b: [undefined, , () => {}], c: 2.5, d: NaN })); // expect: {"1":1e+21,"2":0,"b":[null,null,null],"c":2.5,"d":null}
console.log(JSON.stringify({ a: {}, b: [], c: { d: undefined }, e: [1] }, null, 1).replaceAll("\n", "|")); // expect: {| "a": {},| "b": [],| "c": {},| "e": [|  1| ]|}
console.log(JSON.stringify(Array.from({ length: 2000 }, (_, i) => ({ i }))).length); // expect: 20891

const circle = (value) => { try { JSON.stringify(value); } catch (error) { return error.message.replace(/\s+/g, " "); } };
class Node { next = [this]; }
console.log(circle({ first: new Node() })); // expect: Converting circular structure to JSON --> starting at object with constructor 'Node' | property 'next' -> object with constructor 'Array' --- index 0 closes the circle
const long = { a: { b: { c: { d: {} } } } };
long.a.b.c.d[0] = long;
console.log(circle(long)); // expect: Converting circular structure to JSON --> starting at object with constructor 'Object' | property 'a' -> object with constructor 'Object' | property 'b' -> object with constructor 'Object' | ... | property 'd' -> object with constructor 'Object' --- property '0' closes the circle
attempt(() => JSON.stringify(1n)); // expect: TypeError: Do not know how to serialize a BigInt
attempt(() => JSON.stringify(new Array(2 ** 32 - 1))); // expect: RangeError: Invalid string length
