import { parse, stringify, v1, v3, v4, v5, v7, validate, version } from "uuid";

console.log(v3("example.com", v3.DNS), v5("https://example.com/é", v5.URL));
const made = [v1(), v4(), v4(), v7()];
console.log(made.map(version), made.every(validate), new Set(made).size, stringify(parse(made[1])) === made[1]);
