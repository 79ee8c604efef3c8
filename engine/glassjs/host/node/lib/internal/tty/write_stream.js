// `tty.WriteStream`: a terminal's size, its colours and its cursor.
"use strict";

const { checkInteger } = require("binding/errors");
const terminal = require("binding/terminal");
const { SyncWriteStream } = require("internal/process/output");
const { inherit } = require("internal/stream/base");
const { checkTerminal } = require("internal/tty/descriptor");
const process = require("process");

const FORCED_DEPTHS = { __proto__: null, "": 4, 1: 4, true: 4, 2: 8, 3: 24 };
const COLOURED_BUILD_SERVERS = ["APPVEYOR", "BUILDKITE", "CIRCLECI", "DRONE", "GITHUB_ACTIONS", "GITLAB_CI", "TRAVIS"];

function WriteStream(fd) {
  if (!(this instanceof WriteStream)) return new WriteStream(fd);
  SyncWriteStream.call(this, checkTerminal(fd));
  [this.columns, this.rows] = terminal.getWindowSize(fd);
  this._isFollowingSize = false;
  this.on("newListener", followSize);
}
inherit(WriteStream, SyncWriteStream);

/** Only once somebody listens, because a signal's handle makes the event loop poll. */
function followSize(event) {
  if (event !== "resize" || this._isFollowingSize) return;
  this._isFollowingSize = true;
  process.on("SIGWINCH", () => this._refreshSize());
}

/** In bits. */
function getColorDepth(env = process.env) {
  if (env.FORCE_COLOR !== undefined) return FORCED_DEPTHS[env.FORCE_COLOR] ?? 1;
  if (env.NODE_DISABLE_COLORS !== undefined || env.NO_COLOR !== undefined || env.TERM === "dumb") return 1;
  if (process.platform === "win32") return 24;
  if (env.TMUX) return 8;
  if (env.CI) return COLOURED_BUILD_SERVERS.some((name) => name in env) ? 8 : 1;
  if (/^(truecolor|24bit)$/.test(env.COLORTERM) || /^(iTerm\.app|HyperTerm|MacTerm)$/.test(env.TERM_PROGRAM)) return 24;
  if (env.TERM_PROGRAM === "Apple_Terminal" || /^xterm-256/.test(env.TERM)) return 8;
  return env.COLORTERM || /ansi|color|linux|^(xterm|screen|rxvt|vt100|konsole|putty|cygwin)/i.test(env.TERM ?? "")
    ? 4
    : 1;
}

Object.assign(WriteStream.prototype, {
  isTTY: true,
  getColorDepth,
  hasColors(count = 16, env = undefined) {
    if (typeof count === "object") return getColorDepth(count) >= 4;
    return checkInteger("count", count, 2) <= 2 ** getColorDepth(env);
  },
  getWindowSize() {
    return [this.columns, this.rows];
  },
  _refreshSize() {
    const [columns, rows] = terminal.getWindowSize(this.fd);
    if (columns === this.columns && rows === this.rows) return;
    Object.assign(this, { columns, rows });
    this.emit("resize");
  },
});

for (const name of ["clearLine", "clearScreenDown", "cursorTo", "moveCursor"]) {
  WriteStream.prototype[name] = function moveOrClear(...values) {
    return require("readline")[name](this, ...values);
  };
}

module.exports = { WriteStream };
