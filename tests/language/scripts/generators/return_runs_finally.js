// `return` ends a generator through its `finally` blocks, which may yield.
function* guarded() { try { yield 1; } finally { yield "cleanup"; } }
const running = guarded();
running.next();
console.log(running.return(5), running.next()); // expect: { value: 'cleanup', done: false } { value: 5, done: true }
console.log(guarded().return(6)); // expect: { value: 6, done: true }
