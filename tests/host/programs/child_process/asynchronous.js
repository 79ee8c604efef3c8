const { exec, execFile, spawn } = require("child_process");
const { once } = require("events");
const { promisify } = require("util");

const describe = ({ name, code, signal, killed, cmd, message, syscall, stdout }) =>
  console.log({ name, code, signal, killed, cmd, message, syscall, stdout });
const text = async (stream) => (await stream.toArray()).join("");

async function main() {
  const cat = spawn("cat");
  for (const name of ["spawn", "exit"]) cat.on(name, (...values) => console.log(name, values));
  cat.stdin.end("é".repeat(400000));
  const [echoed] = await Promise.all([text(cat.stdout.setEncoding("utf8")), once(cat, "close")]);
  console.log(echoed.length, cat.exitCode, cat.spawnargs);

  console.log(await promisify(execFile)("echo", ["$HOME; `x` *", "a  b"]));
  console.log(await promisify(exec)("echo $A; pwd >&2", { env: { A: 1 }, cwd: "/", encoding: "buffer" }));
  await promisify(exec)("echo out; echo bad >&2; exit 3").catch(describe);
  await promisify(execFile)("sleep", ["100"], { timeout: 20 }).catch(describe);
  await promisify(execFile)("yes", { maxBuffer: 5 }).catch(describe);
  await promisify(execFile)("no-such-program", ["a"]).catch(describe);
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 5);
  await promisify(execFile)("sleep", ["100"], { signal: controller.signal }).catch(describe);

  const absent = spawn("no-such-program").on("error", describe);
  console.log(await new Promise((resolve) => absent.on("close", (...values) => resolve(values))), absent.pid);
  const sleeper = spawn("sleep", ["100"], { stdio: "ignore" });
  console.log(sleeper.kill("SIGKILL"), await once(sleeper, "close"), sleeper.killed, sleeper.kill(), sleeper.stdio);

  console.log(await text(spawn("sh", ["-c", "echo fourth >&4"], { stdio: [0, 1, 2, "ignore", "pipe"] }).stdio[4]));
  console.log(await text(spawn("tr", ["a", "b"], { stdio: [spawn("echo", ["aa"]).stdout] }).stdout));
  await once(spawn("echo", ["inherited"], { stdio: "inherit" }), "close");

  for (const wrong of [[1], [""], ["a", 1], ["a", ["\0"]], ["a", { stdio: "x" }], ["a", { cwd: 1 }], ["a", { timeout: -1 }], ["a", { killSignal: "x" }]]) {
    try { spawn(...wrong); } catch (error) { console.log(error.code); }
  }
}
main();
