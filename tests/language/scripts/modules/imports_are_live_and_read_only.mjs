// An import shows the exporter's variable as it is now, and cannot be assigned.
import { add, count } from "../../imported/counter.mjs";
import * as namespace from "../../imported/counter.mjs";
add();
console.log(count, namespace.count); // expect: 1 1
try { count = 5; } catch (error) { console.log(error.name); } // expect: TypeError
try { namespace.count = 5; } catch (error) { console.log(error.name); } // expect: TypeError
