// `import` binds the default, names and the namespace, before the module's code runs.
console.log(greet(), count, renamed, quoted); // expect: hello 0 0 quoted
import greet, { count, count as renamed, "quoted name" as quoted } from "../../imported/counter.mjs";
import * as namespace from "../../imported/counter.mjs";
console.log(Object.keys(namespace), namespace[Symbol.toStringTag]);
// expect: [ 'add', 'count', 'default', 'quoted name' ] Module
