import chalk, { Chalk } from "chalk";

const colours = new Chalk({ level: 3 });
console.log(JSON.stringify(colours.bold.red(`a ${colours.hex("#0af").underline("b\nc")} d`)));
console.log(chalk.level, chalk.green("plain when piped"));
