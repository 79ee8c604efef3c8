// Usage: FILE LINES_AS_JSON HITS PROGRAM ARGUMENTS...
// Runs the program, and prints the variables that Node's inspector sees at the first hits of each line of the file.
const inspector = require("node:inspector");
const { pathToFileURL } = require("node:url");

const [file, lines, hits, program] = process.argv.splice(2, 4);
const session = new inspector.Session();
const counts = new Map();
const stops = [];

function post(method, parameters) {
  let answer;
  session.post(method, parameters, (error, result) => (answer = result));
  return answer;
}

function describe({ type, subtype, value, unserializableValue }) {
  if (type === "string") return { string: value };
  if (type === "number") return { number: unserializableValue ?? String(value) };
  return subtype === "null" ? "null" : type === "boolean" ? String(value) : type;
}

session.connect();
session.on("Debugger.paused", ({ params: { callFrames, hitBreakpoints } }) => {
  const locals = {};
  const outer = [];
  let isLocal = true;
  for (const scope of callFrames[0].scopeChain.filter(({ type }) => type !== "global")) {
    for (const { name, value } of post("Runtime.getProperties", { objectId: scope.object.objectId }).result) {
      const described = value ? describe(value) : "undefined";
      if (!isLocal) outer.push([name, described]);
      else if (!Object.hasOwn(locals, name)) locals[name] = described;
    }
    if (scope.type === "local") isLocal = false;
  }
  stops.push({ line: callFrames[0].location.lineNumber + 1, locals, outer });
  const [breakpointId] = hitBreakpoints;
  counts.set(breakpointId, (counts.get(breakpointId) ?? 0) + 1);
  if (counts.get(breakpointId) >= hits) post("Debugger.removeBreakpoint", { breakpointId });
});
post("Debugger.enable");
for (const line of JSON.parse(lines)) {
  post("Debugger.setBreakpointByUrl", { url: pathToFileURL(file).href, lineNumber: line - 1 });
}

const print = console.log;
console.log = () => {};
require(program);
print(JSON.stringify(stops));
