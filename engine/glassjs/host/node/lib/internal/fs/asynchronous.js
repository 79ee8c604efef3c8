// The callback and promise forms of the operations of `fs`. The work is done at once, and reported in a later turn of
// the loop. Only a transfer that may have to wait, on a pipe or a terminal, goes to a thread.
"use strict";

const { checkFunction, systemError } = require("binding/errors");
const { mayBlock, startInThread } = require("binding/fs");
const { closeHandle, complete, openHandle } = require("binding/loop");
const { abortErrorOf } = require("internal/abort");
const { Steps, Transfer } = require("internal/fs/operations");

/** Node takes a turn of the loop for each system call, which decides the order against other callbacks. */
const TURNS = { __proto__: null, readFile: 4, writeFile: 3, appendFile: 3, truncate: 3, rm: 3 };
const TRANSFERS_DATA = new Set(["read", "readv", "write", "writev"]);

/** Such an error is thrown at the caller. Any other goes to the callback. */
const isWrongArgument = (error) => error instanceof TypeError || /^ERR_(OUT_OF_RANGE|FS_INVALID)/.test(error.code);

function afterTurns(turns, action) {
  complete(turns > 1 ? () => afterTurns(turns - 1, action) : action);
}

/** The error or null, and the result. */
function outcomeOf(action) {
  try {
    return [null, action()];
  } catch (error) {
    return [error];
  }
}

function transfer(operation, turns, done) {
  const { call, values, signal } = operation;
  const report = (outcome) => done(...(signal?.aborted ? [abortErrorOf(signal)] : outcome));
  if (signal?.aborted) {
    complete(report);
  } else if (mayBlock(values[0])) {
    const handle = openHandle((name, code, [failure, result]) => {
      closeHandle(handle);
      report(failure ? [systemError(...failure)] : outcomeOf(() => operation.finish(result)));
    });
    startInThread(handle, call, ...values);
  } else {
    const outcome = outcomeOf(() => operation.perform());
    afterTurns(turns, () => report(outcome));
  }
}

async function runSteps({ generator }) {
  let step = generator.next();
  while (!step.done) step = generator.next(await step.value);
  return step.value;
}

/** Calls `done(error, result)` later. */
function start(file, name, values, done) {
  if (name === "stat" || name === "lstat") values[1] = { bigint: values[1]?.bigint }; // no throwIfNoEntry
  const turns = TURNS[name] ?? 1;
  const [error, result] = outcomeOf(() => require(file)[name](...values));
  if (error !== null && isWrongArgument(error)) throw error;
  if (result instanceof Transfer) {
    // With a signal it starts a turn later, so that aborting right after the call still prevents it.
    if (result.signal === undefined) transfer(result, turns, done);
    else complete(transfer, result, turns - 1, done);
  } else if (result instanceof Steps) {
    runSteps(result).then((value) => complete(done, null, value), (failure) => complete(done, failure));
  } else {
    afterTurns(turns, () => done(error, result));
  }
}

function throwIfFailed(error) {
  if (error) throw error;
}

/** The callback is the last argument, apart from any that are undefined. */
function withCallback(file, name, values) {
  while (values.length > 1 && values.at(-1) === undefined) values.pop();
  const last = values.length > 1 ? values.pop() : undefined;
  const callback = checkFunction("cb", name === "close" ? (last ?? throwIfFailed) : last);
  if (name === "read") values = require(file).withReadBuffer(...values);
  start(file, name, values, (error, result) => {
    if (TRANSFERS_DATA.has(name)) callback(error, result ?? 0, values[1]);
    else if (error !== null || result === undefined) callback(error);
    else callback(null, result);
  });
}

function withPromise(file, name, values) {
  return new Promise((resolve, reject) => {
    start(file, name, values, (error, result) => (error === null ? resolve(result) : reject(error)));
  });
}

module.exports = { withCallback, withPromise };
