// The operations that change what is at a path.
"use strict";

const { checkInteger, checkObject, codedError, notSupported } = require("binding/errors");
const binding = require("binding/fs");
const {
  booleanOption,
  flagsOf,
  modeOf,
  ownersOf,
  pathOf,
  secondsOf,
  textOf,
  threeBitsOf,
} = require("internal/fs/arguments");
const { lstat, naming } = require("internal/fs/entries");

const TRANSIENT_ERRORS = ["EBUSY", "EMFILE", "ENFILE", "ENOTEMPTY", "EPERM"];

/** The mode may stand in place of the options. */
function mkdir(path, options) {
  const isMode = typeof options === "number" || typeof options === "string";
  const call = !isMode && booleanOption(options, "recursive") ? binding.makeFolders : binding.mkdir;
  return call(pathOf(path), modeOf(isMode ? options : options?.mode, 0o777));
}

function removalOptionsOf(options = {}) {
  const { maxRetries = 0, retryDelay = 100 } = checkObject("options", options);
  return {
    recursive: booleanOption(options, "recursive"),
    maxRetries: checkInteger("options.maxRetries", maxRetries, 0, 2 ** 32 - 1),
    retryDelay: checkInteger("options.retryDelay", retryDelay, 0, 2 ** 31 - 1),
  };
}

/** The pauses between the tries grow linearly. */
function removeTree(path, { maxRetries, retryDelay }) {
  for (let tries = 1; ; tries++) {
    try {
      return binding.removeTree(path);
    } catch (error) {
      if (tries > maxRetries || !TRANSIENT_ERRORS.includes(error.code)) throw error;
    }
    binding.pause((tries * retryDelay) / 1000);
  }
}

function rm(given, givenOptions) {
  const [path, options] = [pathOf(given), removalOptionsOf(givenOptions)];
  const status = lstat(path, { throwIfNoEntry: !booleanOption(givenOptions, "force") });
  if (status === undefined) return undefined;
  if (options.recursive) return removeTree(path, options);
  if (status.isDirectory()) throw require("internal/fs/errors").isFolderError("rm", "is a directory", textOf(path));
  return binding.unlink(path);
}

function rmdir(given, givenOptions) {
  const [path, options] = [pathOf(given), removalOptionsOf(givenOptions)];
  return options.recursive && lstat(path).isDirectory() ? removeTree(path, options) : binding.rmdir(path);
}

/** COPYFILE_FICLONE asks for a copy-on-write clone only where one can be had. */
function copyFile(source, target, mode) {
  const values = [pathOf(source, "src"), pathOf(target, "dest"), threeBitsOf(mode)];
  if (mode & require("fs").constants.COPYFILE_FICLONE_FORCE) throw notSupported("COPYFILE_FICLONE_FORCE");
  return binding.copyfile(...values);
}

function symlink(target, path, type) {
  if (typeof type === "string" && !["dir", "file", "junction"].includes(type)) {
    const message = `Symlink type must be one of "dir", "file", or "junction". Received "${type}"`;
    throw codedError(Error, "ERR_FS_INVALID_SYMLINK_TYPE", message);
  }
  return binding.symlink(pathOf(target, "target"), pathOf(path), typeof type === "string" ? type : undefined);
}

function truncate(path, length = 0) {
  const { ftruncate } = require("internal/fs/descriptors");
  if (typeof path === "number") return ftruncate(path, length);
  const fd = binding.open(pathOf(path), flagsOf("r+"), 0);
  try {
    return ftruncate(fd, length);
  } finally {
    binding.close(fd);
  }
}

function lchmod(path, mode) {
  if (require("fs").lchmod !== undefined) return binding.lchmod(pathOf(path), modeOf(mode));
  throw codedError(Error, "ERR_METHOD_NOT_IMPLEMENTED", "The lchmod() method is not implemented");
}

module.exports = {
  copyFile,
  lchmod,
  mkdir,
  rm,
  rmdir,
  symlink,
  truncate,
  mkdtemp: naming(binding.mkdtemp, "prefix"),
  rename: (from, to) => binding.rename(pathOf(from, "oldPath"), pathOf(to, "newPath")),
  link: (from, to) => binding.link(pathOf(from, "existingPath"), pathOf(to, "newPath")),
  unlink: (path) => binding.unlink(pathOf(path)),
  chmod: (path, mode) => binding.chmod(pathOf(path), modeOf(mode)),
  chown: (path, uid, gid) => binding.chown(pathOf(path), ...ownersOf(uid, gid)),
  lchown: (path, uid, gid) => binding.lchown(pathOf(path), ...ownersOf(uid, gid)),
  utimes: (path, atime, mtime) => binding.utime(pathOf(path), secondsOf(atime), secondsOf(mtime)),
  lutimes: (path, atime, mtime) => binding.lutime(pathOf(path), secondsOf(atime), secondsOf(mtime)),
};
