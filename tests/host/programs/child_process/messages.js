const { fork } = require("child_process");

if (process.send) {
  console.log("child", process.argv.slice(2), process.connected, process.env.NODE_CHANNEL_FD);
  process.on("message", (message) => process.send({ size: message.text.length }));
  process.on("disconnect", () => (process.exitCode = 5));
} else {
  const child = fork(__filename, ["a b"], { silent: true });
  let output = "";
  child.stdout.on("data", (chunk) => (output += chunk));
  child.send({ text: "line\n漢".repeat(50000) });
  child.on("message", (message) => {
    console.log(message);
    child.disconnect();
    child.send(1, (error) => console.log(error.code, child.connected));
  });
  Promise.all([child, child.stdout].map((each, index) => require("events").once(each, index ? "end" : "exit"))).then((ends) => console.log(ends, output));
}
