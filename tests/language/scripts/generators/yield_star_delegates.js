// `yield*` forwards `next`, `throw` and `return`, and gives the inner iterator's result.
const log = [];
function* inner() { try { return yield "in"; } catch (error) { return `caught ${error}`; } finally { log.push("end"); } }
function* outer() { yield yield* inner(); yield* [1, 2]; }
function started() { const running = outer(); running.next(); return running; }
console.log([...outer()]); // expect: [ 'in', undefined, 1, 2 ]
console.log(started().next("sent").value, started().throw("it").value, started().return(3), log.length);
// expect: sent caught it { value: 3, done: true } 4
const list = (function* () { yield* [1]; })();
list.next();
try { list.throw(1); } catch (error) { console.log(error.name); } // expect: TypeError
