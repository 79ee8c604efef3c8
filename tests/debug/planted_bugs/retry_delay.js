const { Command } = require("commander");

function backOff(first, factor, attempts) {
  const delays = [first];
  while (delays.length < attempts) delays.push(delays.at(-1) * factor);
  return delays;
}

async function deploy(target, plan) {
  const waits = await Promise.all(plan.delays.map(async (delay) => Math.round(delay)));
  const longest = Math.max(...waits);
  console.log(`${target}: waiting up to ${longest} ms`); // @symptom
}

const program = new Command().argument("<target>").option("--first-delay <ms>", "", Number, 100);
program.action((target, options) => {
  const first = options.firstdelay; // @bug
  return deploy(target, { delays: backOff(first, 2, 5) });
});
program.parseAsync(["staging", "--first-delay", "20"], { from: "user" });
