// Packages pass null for an option that their user has left out. This lists the options for which that is an error.
const child = require("child_process");
const fs = require("fs");
const http = require("http");
const net = require("net");
const readline = require("readline");
const stream = require("stream");
const zlib = require("zlib");

const ignore = () => {};
const discard = (made) => made.on("error", ignore).destroy();
const server = http.createServer((request, response) => response.end());
const here = () => ({ host: "127.0.0.1", port: server.address().port });

const SOCKET = "signal timeout family localAddress localPort lookup hints keepAlive noDelay highWaterMark onread";
const STREAM = "signal highWaterMark encoding objectMode autoDestroy emitClose defaultEncoding destroy construct";
const FILE = "signal flags encoding fd mode start end highWaterMark autoClose fs flush";
const CHILD = "signal cwd env argv0 stdio detached uid gid shell timeout killSignal windowsHide maxBuffer encoding";
const CALLS = {
  request: [
    (options) => discard(http.request({ ...here(), ...options })),
    `${SOCKET} agent auth method path headers protocol hostname socketPath createConnection setHost uniqueHeaders`,
  ],
  Agent: [(options) => new http.Agent(options), "keepAlive keepAliveMsecs maxSockets maxFreeSockets scheduling timeout"],
  createServer: [http.createServer, "IncomingMessage ServerResponse keepAliveTimeout requestTimeout highWaterMark"],
  connect: [(options) => discard(net.connect({ ...here(), ...options })), `${SOCKET} path allowHalfOpen`],
  Duplex: [(options) => new stream.Duplex(options), STREAM],
  finished: [(options) => stream.finished(new stream.PassThrough(), options, ignore), "signal readable writable"],
  createReadStream: [(options) => discard(fs.createReadStream(__filename, options)), FILE],
  createWriteStream: [(options) => discard(fs.createWriteStream("null-options", options)), FILE],
  readFile: [(options) => fs.readFile(__filename, options, ignore), "signal flag encoding"],
  writeFileSync: [(options) => fs.writeFileSync("null-options", "", options), "signal flag encoding mode flush"],
  createInterface: [
    (options) => readline.createInterface({ input: new stream.PassThrough(), ...options }).close(),
    "signal output completer terminal history historySize prompt crlfDelay",
  ],
  createGzip: [zlib.createGzip, "flush finishFlush chunkSize level windowBits memLevel strategy dictionary"],
  spawnSync: [(options) => child.spawnSync("no-such-program", [], options), `${CHILD} input`],
  execFile: [(options) => child.execFile("no-such-program", [], options, ignore), CHILD],
};

server.listen(0, "127.0.0.1", () => {
  for (const [name, [call, names]] of Object.entries(CALLS)) {
    const refused = names.split(" ").filter((option) => {
      try {
        call({ [option]: null });
      } catch {
        return true;
      }
      return false;
    });
    console.log(name, refused.join(" "));
  }
  server.close();
  server.closeAllConnections();
});
