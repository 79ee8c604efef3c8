// `FileHandle`: a descriptor with the promise forms of its operations.
"use strict";

const { codedError, notSupported } = require("binding/errors");
const EventEmitter = require("events");
const { withPromise } = require("internal/fs/asynchronous");

const DESCRIPTORS = "internal/fs/descriptors";

const closedError = (syscall) => Object.assign(new Error("file closed"), { code: "EBADF", syscall });

class FileHandle extends EventEmitter {
  #fd;
  #pending = new Set();
  #closing;

  constructor(fd) {
    super();
    this.#fd = fd;
  }

  get fd() {
    return this.#fd;
  }

  /** `close` waits for what has been started. */
  async #use(name, start) {
    if (this.#fd === -1) throw closedError(name);
    const promise = start();
    this.#pending.add(promise);
    try {
      return await promise;
    } finally {
      this.#pending.delete(promise);
    }
  }

  #run(name, ...values) {
    return this.#use(name, () => withPromise(DESCRIPTORS, name, [this.#fd, ...values]));
  }

  async read(...given) {
    const [, buffer, ...rest] = require(DESCRIPTORS).withReadBuffer(this.#fd, ...given);
    if (typeof rest[0] !== "object" || rest[0] === null) {
      rest.splice(0, 3, { offset: rest[0], length: rest[1], position: rest[2] });
    }
    return { __proto__: null, bytesRead: await this.#run("read", buffer, ...rest), buffer };
  }

  async readv(buffers, position) {
    return { __proto__: null, bytesRead: await this.#run("readv", buffers, position), buffers };
  }

  async write(buffer, ...rest) {
    return { __proto__: null, bytesWritten: await this.#run("write", buffer, ...rest), buffer };
  }

  async writev(buffers, position) {
    return { __proto__: null, bytesWritten: await this.#run("writev", buffers, position), buffers };
  }

  readFile(options) {
    return this.#use("readFile", () => require("fs/promises").readFile(this, options));
  }

  writeFile(data, options) {
    return this.#use("writeFile", () => require("fs/promises").writeFile(this, data, options));
  }

  appendFile(data, options) {
    return this.writeFile(data, options);
  }

  stat(options) {
    return this.#run("fstat", options);
  }

  truncate(length) {
    return this.#run("ftruncate", length);
  }

  chmod(mode) {
    return this.#run("fchmod", mode);
  }

  chown(uid, gid) {
    return this.#run("fchown", uid, gid);
  }

  utimes(atime, mtime) {
    return this.#run("futimes", atime, mtime);
  }

  sync() {
    return this.#run("fsync");
  }

  datasync() {
    return this.#run("fdatasync");
  }

  createReadStream(options) {
    return require("fs").createReadStream(undefined, { ...options, fd: this });
  }

  createWriteStream(options) {
    return require("fs").createWriteStream(undefined, { ...options, fd: this });
  }

  readLines(options) {
    return require("readline").createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  readableWebStream(options = {}) {
    if (this.#fd === -1) throw codedError(Error, "ERR_INVALID_STATE", "Invalid state: The FileHandle is closed");
    if (options.type !== undefined) throw notSupported("the type option of readableWebStream");
    const pull = async (controller) => {
      const { bytesRead, buffer } = await this.read(new Uint8Array(65536));
      if (bytesRead === 0) controller.close();
      else controller.enqueue(buffer.buffer.slice(0, bytesRead));
    };
    return new (require("stream/web").ReadableStream)({ pull });
  }

  close = () => {
    if (this.#closing === undefined) {
      this.#closing = this.#closeWhenIdle();
      this.emit("close");
    }
    return this.#closing;
  };

  async #closeWhenIdle() {
    while (this.#pending.size > 0) await Promise.allSettled(this.#pending);
    const fd = this.#fd;
    this.#fd = -1;
    await withPromise(DESCRIPTORS, "close", [fd]);
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }
}

/** Any other value is given back. */
function descriptorOf(file) {
  if (!(file instanceof FileHandle)) return file;
  if (file.fd === -1) throw closedError("fstat");
  return file.fd;
}

module.exports = { FileHandle, descriptorOf };
