// The errors of `rm` and `cp` that no system call has raised, which Node words as if one had.
"use strict";

const { codedError, systemErrors } = require("binding/errors");

function fileSystemError(ownCode, summary, { code, message, path, syscall }) {
  const errno = -systemErrors()[code][0];
  const error = codedError(Error, ownCode, `${summary}: ${syscall} returned ${code} (${message}) ${path}`);
  Object.defineProperty(error, "name", { value: "SystemError", writable: true, configurable: true });
  return Object.assign(error, { info: { code, message, path, syscall, errno }, errno, syscall, path });
}

const isFolderError = (syscall, message, path) =>
  fileSystemError("ERR_FS_EISDIR", "Path is a directory", { code: "EISDIR", message, path, syscall });

module.exports = { fileSystemError, isFolderError };
