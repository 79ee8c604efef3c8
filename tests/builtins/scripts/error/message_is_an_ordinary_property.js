// Errors with a message share one shape, and each can still change its own.
const [kept, changed, deleted, frozen, moved] = [1, 2, 3, 4, 5].map((n) => new RangeError(`m${n}`));
const rename = (error) => { error.message = "new"; };
rename(changed);
delete deleted.message;
Object.freeze(frozen);
rename(frozen);
Object.setPrototypeOf(moved, TypeError.prototype);
console.log([kept, changed, deleted, frozen, moved].join(" | ")); // expect: RangeError: m1 | RangeError: new | RangeError | RangeError: m4 | TypeError: m5
rename(deleted);
kept.code = 1;
console.log([kept, changed, deleted, moved].map(Object.keys).join("|")); // expect: code||message|
console.log(Object.getOwnPropertyNames(kept).join()); // expect: stack,message,code
