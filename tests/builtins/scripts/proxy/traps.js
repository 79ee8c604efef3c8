function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
}

const log = [];
const spy = (target) => new Proxy(target, new Proxy({}, { get: (_, trap) => void log.push(trap) }));
const traps = (action) => { log.length = 0; action(); return log.join(); };
console.log(traps(() => Object.entries(spy({ a: 1, b: 2 })))); // expect: ownKeys,getOwnPropertyDescriptor,get,getOwnPropertyDescriptor,get
console.log(traps(() => ({ ...spy({ a: 1 }) }))); // expect: ownKeys,getOwnPropertyDescriptor,get
console.log(traps(() => JSON.stringify(spy({ a: 1 })))); // expect: get,ownKeys,getOwnPropertyDescriptor,get
console.log(traps(() => { spy({}).a = 1; })); // expect: set,getOwnPropertyDescriptor,defineProperty

// Caches of inherited properties never answer for a proxy.
const heir = Object.create(spy({ a: 1 }));
console.log(traps(() => { for (let i = 0; i < 3; i++) heir.a; })); // expect: get,get,get

const frozen = Object.freeze({ a: 1 });
attempt(() => new Proxy(frozen, { get: () => 2 }).a); // expect: TypeError: 'get' on proxy: property 'a' is a read-only and non-configurable data property on the proxy target but the proxy did not return its actual value (expected '1' but got '2')
attempt(() => Reflect.ownKeys(new Proxy(frozen, { ownKeys: () => [] }))); // expect: TypeError: 'ownKeys' on proxy: trap result did not include 'a'
attempt(() => Object.defineProperty(new Proxy({}, { defineProperty: () => false }), "a", {})); // expect: TypeError: 'defineProperty' on proxy: trap returned falsish for property 'a'
const { proxy, revoke } = Proxy.revocable({}, {});
revoke();
attempt(() => proxy.a); // expect: TypeError: Cannot perform 'get' on a proxy that has been revoked

const loop = {};
Object.setPrototypeOf(loop, new Proxy(loop, {}));
attempt(() => loop.missing); // expect: RangeError: Maximum call stack size exceeded
