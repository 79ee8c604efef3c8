// The operations that look at a path.
"use strict";

const binding = require("binding/fs");
const { booleanOption, encoded, optionsOf, pathOf, textOf, threeBitsOf, wantsBytes } = require("internal/fs/arguments");
const { Dirent, StatFs, statsOf } = require("internal/fs/stats");

const [FOLDER, LINK] = [2, 3];

const status = (call) => (path, options) =>
  statsOf(call(pathOf(path), options?.bigint === true, options?.throwIfNoEntry === false));

/** An operation whose result is a path. */
const naming = (call, name) => (path, options) => {
  const { encoding } = optionsOf(options);
  return encoded(call(pathOf(path, name), wantsBytes(encoding)), encoding);
};

function leadsToFolder(path) {
  return binding.exists(path) && statsOf(binding.stat(path, false, false)).isDirectory();
}

/** Breadth first. Like Node, a listing of names goes through links to folders, and one of `Dirent`s does not. */
function list(call, root, { encoding, recursive, withFileTypes }) {
  const { join } = recursive ? require("path") : {};
  const folders = [[root, ""]];
  const found = [];
  for (const [folder, relative] of folders) {
    const [names, types] = call(folder, wantsBytes(encoding));
    if (!recursive && !withFileTypes && !wantsBytes(encoding)) return names;
    names.forEach((name, index) => {
      const inner = relative === "" ? name : join(relative, textOf(name));
      if (withFileTypes) found.push(new Dirent(encoded(name, encoding), types[index], folder));
      else found.push(encoded(wantsBytes(encoding) ? require("binding/buffer").Buffer.from(inner) : inner, encoding));
      if (!recursive || (types[index] !== FOLDER && (types[index] !== LINK || withFileTypes))) return;
      const path = join(textOf(folder), textOf(name));
      if (types[index] === FOLDER || leadsToFolder(path)) folders.push([path, textOf(inner)]);
    });
  }
  return found;
}

function readdir(path, given) {
  const options = optionsOf(given);
  booleanOption({ recursive: options.recursive ?? undefined }, "recursive");
  return list(binding.scandir, pathOf(path), options);
}

module.exports = {
  list,
  naming,
  readdir,
  access: (path, mode) => binding.access(pathOf(path), threeBitsOf(mode)),
  stat: status(binding.stat),
  lstat: status(binding.lstat),
  statfs: (path, options) => new StatFs(binding.statfs(pathOf(path)).map(options?.bigint ? BigInt : Number)),
  readlink: naming(binding.readlink),
  realpath: naming(binding.resolveLinks),
  nativeRealpath: naming(binding.realpath),
};
