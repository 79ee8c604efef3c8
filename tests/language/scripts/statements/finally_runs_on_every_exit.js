// `finally` runs however its block is left, and the exit then goes on.
function leave(how) {
  const log = [];
  try {
    for (let i = 0; i < 2; i++) {
      try {
        if (how === "break") break;
        if (how === "continue") continue;
        if (how === "return") return log;
        if (how === "throw") throw "caught";
      } finally { log.push("finally"); }
      log.push("after");
    }
  } catch (error) { log.push(error); }
  return log;
}
console.log(leave("normal").join()); // expect: finally,after,finally,after
console.log(leave("break").join()); // expect: finally
console.log(leave("continue").join()); // expect: finally,finally
console.log(leave("return").join()); // expect: finally
console.log(leave("throw").join()); // expect: finally,caught
