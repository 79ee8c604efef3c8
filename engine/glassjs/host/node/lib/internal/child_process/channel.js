// The channel between a parent and its child: a line of JSON for each message, which Node itself understands too.
"use strict";

const { codedError, invalidArgument, notSupported } = require("binding/errors");
const { nextTick } = require("binding/loop");
const { openChannel } = require("binding/pipes");
const { Pipe, openPipeHandle } = require("internal/pipe");

function lineOf(message, handle) {
  if (message === undefined) {
    throw codedError(TypeError, "ERR_MISSING_ARGS", 'The "message" argument must be specified');
  }
  if (!["string", "object", "number", "boolean"].includes(typeof message)) {
    throw invalidArgument("message", "one of type string, object, number, or boolean", message);
  }
  if (handle && typeof handle !== "function") throw notSupported("Sending a handle to another process");
  return `${JSON.stringify(message)}\n`;
}

/** Messages wait until there is a listener for them. */
function receive(target, pipe) {
  const waiting = [];
  let partial = "";
  function deliver(line) {
    if (target.listenerCount("message") === 0) waiting.push(line);
    else target.emit("message", JSON.parse(line), undefined);
  }
  target.on("newListener", (event) => event === "message" && nextTick(() => waiting.splice(0).forEach(deliver)));
  pipe.setEncoding("utf8").on("data", (text) => {
    const lines = text.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop();
    for (const line of lines) nextTick(deliver, line);
  });
}

/** Gives the target, which is a child or `process`, its `send` and `disconnect`. */
function connect(target, pipe) {
  function disconnected() {
    if (!target.connected) return;
    Object.assign(target, { connected: false, channel: null });
    pipe.end(() => pipe.destroy());
    nextTick(() => target.emit("disconnect"));
  }
  Object.assign(target, {
    connected: true,
    channel: { ref: () => void pipe.ref(), unref: () => void pipe.unref() },
    send(message, ...rest) {
      const [line, callback] = [lineOf(message, rest[0]), rest.find((value) => typeof value === "function")];
      const done = (error) => (callback ? callback(error ?? null) : error && target.emit("error", error));
      if (target.connected) return pipe.write(line, done);
      nextTick(done, codedError(Error, "ERR_IPC_CHANNEL_CLOSED", "Channel closed"));
      return false;
    },
    disconnect() {
      if (target.connected) disconnected();
      else target.emit("error", codedError(Error, "ERR_IPC_DISCONNECTED", "IPC channel is already disconnected"));
    },
  });
  receive(target, pipe);
  pipe.on("end", disconnected).on("error", disconnected);
}

/** The channel keeps a child running only while it listens, or has something left to send. */
function connectToParent(process) {
  const place = process.env.NODE_CHANNEL_FD;
  delete process.env.NODE_CHANNEL_FD;
  delete process.env.NODE_CHANNEL_SERIALIZATION_MODE;
  if (!/^\d{1,9}(,\d{1,9})?$/.test(place)) return;
  const pipe = new Pipe().unref();
  // A failure is thrown: a child that took itself for the parent might fork without end.
  openChannel(openPipeHandle(pipe), place.split(",").map(Number));
  connect(process, pipe);
  const isOurs = (event) => event === "message" || event === "disconnect";
  const isHeard = () => process.listenerCount("message") + process.listenerCount("disconnect") > 0;
  process.on("newListener", (event) => isOurs(event) && pipe.ref());
  process.on("removeListener", (event) => isOurs(event) && !isHeard() && pipe.unref());
}

module.exports = { connect, connectToParent };
