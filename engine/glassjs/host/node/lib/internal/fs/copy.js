// `cp`: copying a file, a link or a tree.
"use strict";

const { checkFunction, checkObject, codedError } = require("binding/errors");
const { exists } = require("binding/fs");
const { booleanOption, pathOf, textOf, threeBitsOf } = require("internal/fs/arguments");
const { chmod, copyFile, mkdir, symlink, unlink, utimes } = require("internal/fs/changes");
const { lstat, nativeRealpath, readdir, readlink, stat } = require("internal/fs/entries");
const { fileSystemError, isFolderError } = require("internal/fs/errors");
const { Steps } = require("internal/fs/operations");
const { dirname, join, resolve, sep } = require("path");

const SWITCHES = ["dereference", "errorOnExist", "force", "preserveTimestamps", "recursive", "verbatimSymlinks"];
const REFUSALS = {
  EINVAL: ["EINVAL", "Invalid src or dest"],
  EEXIST: ["EEXIST", "Target already exists"],
  DIR_TO_NON_DIR: ["EISDIR", "Cannot overwrite non-directory with directory"],
  NON_DIR_TO_DIR: ["ENOTDIR", "Cannot overwrite directory with non-directory"],
  SYMLINK_TO_SUBDIRECTORY: ["EINVAL", "Cannot overwrite symlink in subdirectory of self"],
  SOCKET: ["EINVAL", "Cannot copy a socket file"],
  FIFO_PIPE: ["EINVAL", "Cannot copy a FIFO pipe"],
};

function refusal(kind, message, path) {
  const [code, summary] = REFUSALS[kind];
  return fileSystemError(`ERR_FS_CP_${kind}`, summary, { code, message, path, syscall: "cp" });
}

const intoItself = (source, target, path) =>
  refusal("EINVAL", `cannot copy ${source} to a subdirectory of self ${target}`, path);
const isSameFile = (one, other) => one.ino !== 0n && one.ino === other.ino && one.dev === other.dev;
const contains = (outer, inner) => join(resolve(inner), sep).startsWith(join(resolve(outer), sep));

function checkPair(source, target, from, to) {
  if (to !== undefined && isSameFile(from, to)) throw refusal("EINVAL", "src and dest cannot be the same", target);
  if (to !== undefined && from.isDirectory() && !to.isDirectory()) {
    throw refusal("DIR_TO_NON_DIR", `cannot overwrite non-directory ${target} with directory ${source}`, target);
  }
  if (to?.isDirectory() && !from.isDirectory()) {
    throw refusal("NON_DIR_TO_DIR", `cannot overwrite directory ${target} with non-directory ${source}`, target);
  }
  if (!from.isDirectory()) return;
  // By real paths, since a link on the way may lead into the source.
  for (let inner = resolve(target), outer; (outer = dirname(inner)) !== inner; inner = outer) {
    if (!exists(outer)) continue;
    const real = nativeRealpath(outer);
    if (contains(nativeRealpath(source), real)) throw intoItself(source, target, target);
    return;
  }
}

function copyContent(source, target, from, to, options) {
  if (to !== undefined && !options.force) {
    if (options.errorOnExist) throw refusal("EEXIST", `${target} already exists`, target);
    return;
  }
  if (to !== undefined) unlink(target);
  copyFile(source, target, options.mode);
  if (!options.preserveTimestamps) return;
  const { atime, mtime } = stat(source);
  chmod(target, Number(from.mode) | 0o200); // on Windows, the times of a read-only file cannot be set
  utimes(target, atime, mtime);
  chmod(target, Number(from.mode));
}

function copyLink(source, target, to, options) {
  const text = options.verbatimSymlinks ? readlink(source) : resolve(dirname(source), readlink(source));
  if (to?.isSymbolicLink()) {
    const old = resolve(dirname(target), readlink(target));
    if (contains(text, old)) throw intoItself(text, old, target);
    if (stat(target).isDirectory() && contains(old, text)) {
      throw refusal("SYMLINK_TO_SUBDIRECTORY", `cannot overwrite ${old} with ${text}`, target);
    }
    unlink(target);
  }
  symlink(text, target);
}

function* copy(source, target, options, isRoot) {
  if (options.filter !== undefined && !(yield options.filter(source, target))) return;
  const status = options.dereference ? stat : lstat;
  const [from, to] = [status(source, { bigint: true }), status(target, { bigint: true, throwIfNoEntry: false })];
  checkPair(source, target, from, to);
  if (isRoot && !exists(dirname(target))) mkdir(dirname(target), { recursive: true });
  if (from.isSocket()) throw refusal("SOCKET", `cannot copy a socket file: ${target}`, target);
  if (from.isFIFO()) throw refusal("FIFO_PIPE", `cannot copy a FIFO pipe: ${target}`, target);
  if (from.isSymbolicLink()) {
    copyLink(source, target, to, options);
  } else if (!from.isDirectory()) {
    copyContent(source, target, from, to, options);
  } else {
    if (!options.recursive) throw isFolderError("cp", `${source} is a directory (not copied)`, source);
    if (to === undefined) mkdir(target, Number(from.mode) | 0o700);
    for (const name of readdir(source)) yield* copy(join(source, name), join(target, name), options, false);
    if (to === undefined) chmod(target, Number(from.mode));
  }
}

function cp(source, target, given = {}) {
  const { filter, mode } = checkObject("options", given);
  const options = {
    filter: filter === undefined ? filter : checkFunction("options.filter", filter),
    mode: threeBitsOf(mode),
  };
  for (const name of SWITCHES) options[name] = booleanOption(given, name, name === "force");
  if (options.dereference && options.verbatimSymlinks) {
    const message = 'Option "dereference" cannot be used in combination with option "verbatimSymlinks"';
    throw codedError(TypeError, "ERR_INCOMPATIBLE_OPTION_PAIR", message);
  }
  return new Steps(copy(textOf(pathOf(source, "src")), textOf(pathOf(target, "dest")), options, true));
}

module.exports = { cp };
