// What `fs` tells of a file: `Stats` and `Dirent`.
"use strict";

const TYPE = Symbol("type");

/** For each UV_DIRENT constant from 1 on, its test and its bits in a mode. */
const KINDS = [
  ["isFile", 0o100000], ["isDirectory", 0o40000], ["isSymbolicLink", 0o120000], ["isFIFO", 0o10000],
  ["isSocket", 0o140000], ["isCharacterDevice", 0o20000], ["isBlockDevice", 0o60000],
];
const TIMES = ["atime", "mtime", "ctime", "birthtime"];

function StatsBase(dev, mode, nlink, uid, gid, rdev, blksize, ino, size, blocks) {
  Object.assign(this, { dev, mode, nlink, uid, gid, rdev, blksize, ino, size, blocks });
}

function Stats(...fields) {
  StatsBase.apply(this, fields);
  const { 10: atimeMs, 11: mtimeMs, 12: ctimeMs, 13: birthtimeMs } = fields;
  Object.assign(this, { atimeMs, mtimeMs, ctimeMs, birthtimeMs });
  this.atime = new Date(Math.round(atimeMs));
  this.mtime = new Date(Math.round(mtimeMs));
  this.ctime = new Date(Math.round(ctimeMs));
  this.birthtime = new Date(Math.round(birthtimeMs));
}

function BigIntStats(...fields) {
  StatsBase.apply(this, fields);
  const nanoseconds = fields.slice(-TIMES.length);
  TIMES.forEach((name, index) => (this[`${name}Ms`] = nanoseconds[index] / 1000000n));
  TIMES.forEach((name, index) => (this[`${name}Ns`] = nanoseconds[index]));
  for (const name of TIMES) this[name] = new Date(Number(this[`${name}Ms`]));
}

Object.setPrototypeOf(Stats.prototype, StatsBase.prototype);
Object.setPrototypeOf(BigIntStats.prototype, StatsBase.prototype);

class Dirent {
  constructor(name, type, path) {
    this.name = name;
    this.parentPath = path;
    this.path = path;
    this[TYPE] = type;
  }
}

KINDS.forEach(([name, bits], index) => {
  StatsBase.prototype[name] = function () {
    return (Number(this.mode) & 0o170000) === bits;
  };
  function isKind() {
    return this[TYPE] === index + 1;
  }
  Object.defineProperty(Dirent.prototype, name, { value: isKind, writable: true, configurable: true });
});

class StatFs {
  constructor([type, bsize, blocks, bfree, bavail, files, ffree]) {
    Object.assign(this, { type, bsize, blocks, bfree, bavail, files, ffree });
  }
}

/** Of the binding's fields, in which bigints are digits. */
function statsOf(fields) {
  return fields && (typeof fields[0] === "string" ? new BigIntStats(...fields.map(BigInt)) : new Stats(...fields));
}

module.exports = { Dirent, StatFs, Stats, statsOf };
