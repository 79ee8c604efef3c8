// The operations on a file descriptor.
"use strict";

const { Buffer } = require("binding/buffer");
const {
  checkInteger,
  checkObject,
  invalidArgument,
  invalidValue,
  notSupported,
  outOfRange,
} = require("binding/errors");
const binding = require("binding/fs");
const {
  bytesOf,
  descriptorOf,
  fileOf,
  flagsOf,
  modeOf,
  ownersOf,
  pathOf,
  secondsOf,
} = require("internal/fs/arguments");
const { Transfer } = require("internal/fs/operations");

const CURRENT_POSITION = -1;

const windowOn = (view, offset = 0, length = view.byteLength) =>
  new Uint8Array(view.buffer, view.byteOffset + offset, length);

function open(path, flags, mode) {
  const values = [fileOf(pathOf(path)), flagsOf(flags, "r"), modeOf(mode, 0o666)];
  return typeof values[0] === "number" ? values[0] : new Transfer("open", values);
}

function atMost(name, value, most) {
  if (value < 0) throw outOfRange(name, ">= 0", value);
  if (value > most) throw outOfRange(name, `<= ${most}`, value);
  return value;
}

/** The arguments of an asynchronous read, which may leave out the buffer or have it among the options. */
function withReadBuffer(fd, ...rest) {
  if (rest.length > 1 || ArrayBuffer.isView(rest[0])) return [fd, ...rest];
  const options = checkObject("options", rest[0] ?? {});
  return [fd, options.buffer ?? Buffer.alloc(16384), options];
}

function readPositionOf(position) {
  if (typeof position === "bigint") return readPositionOf(Number(position));
  if (position === undefined || position === null) return CURRENT_POSITION;
  if (typeof position !== "number") throw invalidArgument("position", "of type bigint or integer", position);
  return checkInteger("position", position, CURRENT_POSITION);
}

const writePositionOf = (position) => (Number.isSafeInteger(position) && position >= 0 ? position : CURRENT_POSITION);

/** Fills the views in turn. */
function readInto(fd, views, position) {
  const room = views.reduce((sum, view) => sum + view.byteLength, 0);
  return new Transfer("read", [fd, room, position], (data) => {
    let done = 0;
    for (const view of views) done += data.copy(windowOn(view), 0, done);
    return done;
  });
}

/** After the buffer come an offset, a length and a position, or an object that has them. */
function read(fd, buffer, ...rest) {
  descriptorOf(fd);
  if (!ArrayBuffer.isView(buffer))
    throw invalidArgument("buffer", "an instance of Buffer, TypedArray, or DataView", buffer);
  const hasOptions = rest.length < 2 || (typeof rest[0] === "object" && rest[0] !== null);
  const given = hasOptions
    ? checkObject("options", rest[0] ?? {})
    : { offset: rest[0], length: rest[1] | 0, position: rest[2] };
  const offset = checkInteger("offset", given.offset ?? 0, 0);
  const length = (given.length ?? buffer.byteLength - offset) | 0;
  if (length === 0) return 0;
  if (buffer.byteLength === 0) throw invalidValue("buffer", buffer, "is empty and cannot be written");
  atMost("length", length, buffer.byteLength - offset);
  return readInto(fd, [windowOn(buffer, offset, length)], readPositionOf(given.position));
}

function writeFrom(fd, bytes, position) {
  if (fd !== 1 && fd !== 2) return new Transfer("write", [fd, bytes, position]);
  if (position !== CURRENT_POSITION) throw notSupported("writing at a position in a standard stream");
  binding.writeOutput(fd, bytes);
  return bytes.byteLength;
}

/** After text come a position and an encoding. After bytes, an offset, a length and a position, or an object. */
function write(fd, data, first, second, third) {
  descriptorOf(fd);
  if (!ArrayBuffer.isView(data)) {
    return writeFrom(fd, bytesOf("buffer", data, Buffer.isEncoding(second) && second), writePositionOf(first));
  }
  const given =
    typeof first === "object" && first !== null ? first : { offset: first, length: second, position: third };
  const offset = atMost("offset", checkInteger("offset", given.offset ?? 0, 0), data.byteLength);
  const rest = data.byteLength - offset;
  const length = typeof given.length === "number" ? checkInteger("length", atMost("length", given.length, rest)) : rest;
  return writeFrom(fd, windowOn(data, offset, length), writePositionOf(given.position));
}

function viewsOf(buffers) {
  if (Array.isArray(buffers) && buffers.every(ArrayBuffer.isView)) return buffers.map((view) => windowOn(view));
  throw invalidArgument("buffers", "an ArrayBufferView[]", buffers);
}

module.exports = {
  open,
  read,
  withReadBuffer,
  write,
  readv: (fd, buffers, position) => readInto(descriptorOf(fd), viewsOf(buffers), writePositionOf(position)),
  writev: (fd, buffers, position) =>
    writeFrom(descriptorOf(fd), Buffer.concat(viewsOf(buffers)), writePositionOf(position)),
  close: (fd) => binding.close(descriptorOf(fd)),
  fstat: (fd, options) =>
    require("internal/fs/stats").statsOf(binding.fstat(descriptorOf(fd), options?.bigint === true)),
  fsync: (fd) => binding.fsync(descriptorOf(fd)),
  fdatasync: (fd) => binding.fdatasync(descriptorOf(fd)),
  ftruncate: (fd, length = 0) => binding.ftruncate(descriptorOf(fd), Math.max(checkInteger("len", length), 0)),
  fchmod: (fd, mode) => binding.fchmod(descriptorOf(fd), modeOf(mode)),
  fchown: (fd, uid, gid) => binding.fchown(descriptorOf(fd), ...ownersOf(uid, gid)),
  futimes: (fd, atime, mtime) => binding.futime(descriptorOf(fd), secondsOf(atime, "atime"), secondsOf(mtime, "mtime")),
};
