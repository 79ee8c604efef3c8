const os = require("os");

for (const name of "arch endianness homedir hostname machine platform release tmpdir type version userInfo getPriority totalmem networkInterfaces".split(" ")) {
  console.log(name, os[name]());
}
console.log(os.EOL, os.devNull, `${os.platform}`, os.cpus().length, Object.keys(os.cpus()[0].times), os.loadavg().length);
console.log(os.freemem() > 0, os.uptime() > 0, os.availableParallelism() > 0, os.userInfo({ encoding: "buffer" }).username);
console.log(os.constants.signals.SIGTERM, os.constants.errno.ENOENT, os.constants.priority, Object.keys(os.constants));
process.env.TMPDIR = "/somewhere/";
console.log(os.tmpdir());
