const { Command, Option } = require("commander");

const program = new Command("shop").version("1.2.3").exitOverride();
program
  .command("buy <item> [others...]")
  .description("Buy something")
  .option("-n, --count <number>", "how many", Number, 1)
  .addOption(new Option("--size <size>").choices(["small", "large"]))
  .action((item, others, options) => console.log(item, others, options));
program.configureOutput({ writeErr: (text) => process.stdout.write(text) });
for (const line of ["buy tea milk -n 3 --size large", "buy --help", "by tea"]) {
  try {
    program.parse(line.split(" "), { from: "user" });
  } catch (error) {
    console.log(error.code, error.exitCode);
  }
}
