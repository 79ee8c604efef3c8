// The errors of streams.
"use strict";

const { codedError, invalidArgument } = require("binding/errors");

const plain = (code, message) => codedError(Error, code, message);

module.exports = {
  alreadyFinished: (method) =>
    plain("ERR_STREAM_ALREADY_FINISHED", `Cannot call ${method} after a stream was finished`),
  cannotPipe: () => plain("ERR_STREAM_CANNOT_PIPE", "Cannot pipe, not readable"),
  destroyed: (method) => plain("ERR_STREAM_DESTROYED", `Cannot call ${method} after a stream was destroyed`),
  invalidChunk: (chunk) =>
    invalidArgument("chunk", "of type string or an instance of Buffer, TypedArray, or DataView", chunk),
  invalidResult: (expected, name, value) =>
    codedError(
      TypeError,
      "ERR_INVALID_RETURN_VALUE",
      `Expected ${expected} to be returned from the "${name}" function but got ${describeType(value)}.`,
    ),
  multipleCallback: () => plain("ERR_MULTIPLE_CALLBACK", "Callback called multiple times"),
  notImplemented: (method) => plain("ERR_METHOD_NOT_IMPLEMENTED", `The ${method} method is not implemented`),
  nullValue: () => codedError(TypeError, "ERR_STREAM_NULL_VALUES", "May not write null values to stream"),
  prematureClose: () => plain("ERR_STREAM_PREMATURE_CLOSE", "Premature close"),
  pushAfterEnd: () => plain("ERR_STREAM_PUSH_AFTER_EOF", "stream.push() after EOF"),
  unknownEncoding: (name) => codedError(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${name}`),
  unshiftAfterEnd: () => plain("ERR_STREAM_UNSHIFT_AFTER_END_EVENT", "stream.unshift() after end event"),
  writeAfterEnd: () => plain("ERR_STREAM_WRITE_AFTER_END", "write after end"),
};

/** In the words that an invalid argument gets. */
function describeType(value) {
  return invalidArgument("", "", value).message.replace(/^.*?Received /, "");
}
