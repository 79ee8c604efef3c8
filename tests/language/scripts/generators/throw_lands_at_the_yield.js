// `throw` raises at the suspended `yield`, and an uncaught error ends the generator.
function* catching() { try { yield; } catch (error) { yield `caught ${error}`; } }
const running = catching();
running.next();
console.log(running.throw(1).value); // expect: caught 1
try { running.throw(new RangeError()); } catch (error) { console.log(error.name); } // expect: RangeError
console.log(running.next()); // expect: { value: undefined, done: true }
