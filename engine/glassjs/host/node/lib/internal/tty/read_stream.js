// `tty.ReadStream`. The host takes the terminal out of raw mode when the program ends.
"use strict";

const terminal = require("binding/terminal");
const { InputStream } = require("internal/pipe");
const { briefError } = require("internal/process/system_error");
const { inherit } = require("internal/stream/base");
const { checkTerminal } = require("internal/tty/descriptor");

function ReadStream(fd, options) {
  if (!(this instanceof ReadStream)) return new ReadStream(fd, options);
  InputStream.call(this, checkTerminal(fd), { readableHighWaterMark: 0, ...options });
  this.isRaw = false;
  this.isTTY = true;
}
inherit(ReadStream, InputStream);

ReadStream.prototype.setRawMode = function setRawMode(mode) {
  try {
    terminal.setRawMode(this.fd, Boolean(mode));
    this.isRaw = Boolean(mode);
  } catch (error) {
    this.emit("error", briefError(error.code, "setRawMode"));
  }
  return this;
};

module.exports = { ReadStream };
