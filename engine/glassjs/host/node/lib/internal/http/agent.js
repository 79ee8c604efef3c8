// `http.Agent`: a pool of connections for each destination, and a queue of the requests that wait for one.
"use strict";

const { checkNumber, invalidValue } = require("binding/errors");
const EventEmitter = require("events");
const { isIP } = require("internal/net/addresses");
const { defineMembers, inherit } = require("internal/stream/base");

const OPTIONS = Symbol("options"); // of a request in the queue
const BYTES_READ = Symbol("bytes read"); // by a socket, when it became free
const KEEP_ALIVE_MARGIN = 1000; // milliseconds by which a client gives a connection up before its server does

function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  EventEmitter.call(this);
  this.defaultPort = 80;
  this.protocol = "http:";
  this.options = { __proto__: null, noDelay: true, ...options, path: null };
  this.requests = { __proto__: null };
  this.sockets = { __proto__: null };
  this.freeSockets = { __proto__: null };
  this.keepAliveMsecs = this.options.keepAliveMsecs || 1000;
  this.keepAlive = this.options.keepAlive || false;
  this.maxSockets = this.options.maxSockets || Agent.defaultMaxSockets;
  this.maxFreeSockets = this.options.maxFreeSockets || 256;
  this.scheduling = this.options.scheduling || "lifo";
  this.maxTotalSockets = checkNumber("maxTotalSockets", this.options.maxTotalSockets ?? Infinity, 1);
  this.totalSocketCount = 0;
  if (this.scheduling !== "lifo" && this.scheduling !== "fifo") {
    throw invalidValue("scheduling", this.scheduling, "must be one of: 'fifo', 'lifo'");
  }
  this.on("free", (socket, socketOptions) => takeBack(this, socket, socketOptions));
}

function remove(lists, name, item) {
  const index = lists[name]?.indexOf(item) ?? -1;
  if (index >= 0) lists[name].splice(index, 1);
  if (lists[name]?.length === 0) delete lists[name];
}

function dequeue(agent, name) {
  const request = agent.requests[name].shift();
  if (agent.requests[name].length === 0) delete agent.requests[name];
  return request;
}

function discardFreeSocket() {
  this.destroy();
}

function takeBack(agent, socket, options) {
  const name = agent.getName(options);
  if (!socket.writable) return socket.destroy();
  if (agent.requests[name]) return dequeue(agent, name).onSocket(socket);
  const isWanted = agent.keepAlive && socket._httpMessage?.shouldKeepAlive;
  const hasRoom = (agent.freeSockets[name]?.length ?? 0) < agent.maxFreeSockets;
  const blocksOthers = agent.totalSocketCount >= agent.maxTotalSockets && Object.keys(agent.requests).length > 0;
  if (!isWanted || !hasRoom || blocksOthers || !agent.keepSocketAlive(socket)) return socket.destroy();
  socket._httpMessage = null;
  remove(agent.sockets, name, socket);
  socket[BYTES_READ] = socket.bytesRead;
  socket.on("error", discardFreeSocket);
  return (agent.freeSockets[name] ??= []).push(socket);
}

function takeFreeSocket(agent, name) {
  while (agent.freeSockets[name]?.length > 0) {
    const free = agent.freeSockets[name];
    const socket = agent.scheduling === "fifo" ? free.shift() : free.pop();
    if (free.length === 0) delete agent.freeSockets[name];
    // Bytes that came while no request was open must not pass for the next response.
    if (socket.writable && socket.bytesRead === socket[BYTES_READ]) return socket;
    socket.destroy();
  }
  return undefined;
}

function hasRoomFor(agent, name) {
  return (agent.sockets[name]?.length ?? 0) < agent.maxSockets && agent.totalSocketCount < agent.maxTotalSockets;
}

function connectFor(agent, request, options) {
  agent.createSocket(request, options, (error, socket) => request.onSocket(socket, error));
}

function enrol(agent, socket, options) {
  const name = agent.getName(options);
  const leave = () => {
    agent.totalSocketCount--;
    for (const [event, listener] of listeners) socket.removeListener(event, listener);
    agent.removeSocket(socket, options);
  };
  const listeners = Object.entries({
    free: () => agent.emit("free", socket, options),
    timeout: () => agent.freeSockets[name]?.includes(socket) && socket.destroy(),
    close: leave,
    agentRemove: leave,
  });
  (agent.sockets[name] ??= []).push(socket);
  agent.totalSocketCount++;
  for (const [event, listener] of listeners) socket.on(event, listener);
}

/** The name that TLS asks for: that in the Host field, unless it is an address. */
function serverNameOf(request, options) {
  const field = request.getHeader("host");
  const name = field ? `${field}`.replace(/^\[(.*)\].*$|:\d*$/, "$1") : options.host;
  return isIP(name) ? "" : name;
}

function completeOptions(agent, request, given) {
  const options = { ...given, ...agent.options };
  if (options.socketPath) options.path = options.socketPath;
  options.servername ??= serverNameOf(request, options);
  return options;
}

Agent.defaultMaxSockets = Infinity;
inherit(Agent, EventEmitter);
defineMembers(Agent.prototype, {
  createConnection(...values) {
    return require("net").createConnection(...values);
  },

  getName({ host, port, localAddress, family, socketPath } = {}) {
    const name = `${host || "localhost"}:${port || ""}:${localAddress || ""}`;
    return name + (family === 4 || family === 6 ? `:${family}` : "") + (socketPath ? `:${socketPath}` : "");
  },

  addRequest(request, given) {
    const options = completeOptions(this, request, given);
    const name = this.getName(options);
    const socket = takeFreeSocket(this, name);
    if (socket) {
      this.reuseSocket(socket, request);
      (this.sockets[name] ??= []).push(socket);
      request.onSocket(socket);
    } else if (hasRoomFor(this, name)) {
      connectFor(this, request, options);
    } else {
      request[OPTIONS] = options;
      (this.requests[name] ??= []).push(request);
      if (this.totalSocketCount >= this.maxTotalSockets) Object.values(this.freeSockets)[0]?.[0].destroy();
    }
  },

  createSocket(request, given, callback) {
    const options = completeOptions(this, request, given);
    let isDone = false;
    const created = (error, socket) => {
      if (isDone) return;
      isDone = true;
      if (!error) enrol(this, socket, options);
      callback(error, socket);
    };
    if (this.keepAlive) options.keepAliveInitialDelay = this.keepAliveMsecs;
    const socket = this.createConnection(options, created);
    if (socket) created(null, socket);
  },

  removeSocket(socket, options) {
    const name = this.getName(options);
    remove(this.sockets, name, socket);
    remove(this.freeSockets, name, socket);
    const next = [name, ...Object.keys(this.requests)].find((each) => this.requests[each] && hasRoomFor(this, each));
    if (next === undefined) return;
    const request = dequeue(this, next);
    connectFor(this, request, request[OPTIONS]);
  },

  keepSocketAlive(socket) {
    const hint = /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers["keep-alive"] ?? "");
    const allowed = hint ? hint[1] * 1000 - KEEP_ALIVE_MARGIN : Infinity;
    if (allowed <= 0) return false;
    const timeout = Math.min(this.options.timeout || 0, allowed);
    socket.setKeepAlive(true, this.keepAliveMsecs);
    socket.unref();
    if (socket.timeout !== timeout) socket.setTimeout(timeout);
    return true;
  },

  reuseSocket(socket, request) {
    socket.removeListener("error", discardFreeSocket);
    request.reusedSocket = true;
    socket.ref();
  },

  destroy() {
    for (const socket of [this.freeSockets, this.sockets].flatMap(Object.values).flat()) socket.destroy();
  },
});

const GLOBAL_OPTIONS = { keepAlive: true, scheduling: "lifo", timeout: 5000 };

module.exports = { Agent, GLOBAL_OPTIONS, globalAgent: new Agent(GLOBAL_OPTIONS) };
