// A generator starts at the first `next`, and `yield` gives what the following `next` sends.
let started = false;
function* sum() { started = true; return (yield "a") + (yield "b"); }
const running = sum();
console.log(started, running.next("lost"), started); // expect: false { value: 'a', done: false } true
console.log(running.next(1), running.next(2), running.next());
// expect: { value: 'b', done: false } { value: 3, done: true } { value: undefined, done: true }
