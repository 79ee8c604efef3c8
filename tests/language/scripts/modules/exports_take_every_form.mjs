// A module exports declarations, expressions and other modules' names. This one imports itself to see them.
import * as self from "./exports_take_every_form.mjs";
console.log(self.hoisted()); // expect: hoisted
try { self.a; } catch (error) { console.log(error.name); } // expect: ReferenceError
export const { a, b } = { a: 1, b: 2 };
export function hoisted() { return "hoisted"; }
export default class {}
export { a as alias };
export { default as greet } from "../../imported/counter.mjs";
export * as all from "../../imported/counter.mjs";
export * from "../../imported/counter.mjs";
console.log(Object.keys(self).join()); // expect: a,add,alias,all,b,count,default,greet,hoisted,quoted name
console.log(self.default.name, self.alias, self.greet === self.all.default); // expect: default 1 true
