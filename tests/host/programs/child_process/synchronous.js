const { execFileSync, execSync, spawnSync } = require("child_process");

const show = ({ status, signal, output, error }) => console.log(status, signal, output, error?.code, error?.syscall);
show(spawnSync("cat", { input: "text", encoding: "utf8" }));
show(spawnSync("echo a; echo b >&2; exit 2", { shell: true }));
show(spawnSync("no-such-program"));
show(spawnSync("sleep", ["100"], { timeout: 20, killSignal: "SIGKILL" }));
show(spawnSync("echo", ["inherited"], { stdio: "inherit" }));
console.log(spawnSync("yes", { maxBuffer: 10 }).error.code, execFileSync("cat", { input: Buffer.alloc(900000) }).length);
console.log(execSync(`"${process.execPath}" -p "1 + 2"`, { encoding: "utf8" }));
try { execSync("echo why >&2; exit 4", { stdio: "pipe" }); } catch (error) { console.log(error.message, error.status); }
show(spawnSync(process.execPath, ["-e", "process.stdin.pipe(process.stdout); console.error(process.argv[1])", "word"], { input: "in", encoding: "utf8", env: {} }));
