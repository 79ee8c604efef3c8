// node:timers/promises.
"use strict";

const { checkBoolean, checkNumber, checkObject } = require("binding/errors");
const loop = require("binding/loop");
const { abortErrorOf, checkSignal, whenAborted } = require("internal/abort");

/** Starts a timer under the options `signal` and `ref`. Gives the function that stops it. */
function startTimer(start, options, onAbort) {
  const { signal, ref = true } = checkObject("options", options);
  checkSignal("options.signal", signal);
  checkBoolean("options.ref", ref);
  if (signal?.aborted) throw abortErrorOf(signal);
  const timer = start();
  if (!ref) timer.unref();
  function stop() {
    loop.clearTimeout(timer);
    stopWatching();
  }
  const stopWatching = whenAborted(signal, () => {
    stop();
    onAbort(abortErrorOf(signal));
  });
  return stop;
}

function promiseOf(schedule, value, options) {
  return new Promise((resolve, reject) => {
    const stop = startTimer(() => schedule(fire), options, reject);
    function fire() {
      stop();
      resolve(value);
    }
  });
}

const checkDelay = (delay) => (delay === undefined ? delay : checkNumber("delay", delay));

function setTimeout(delay, value, options = {}) {
  return promiseOf((fire) => loop.setTimeout(fire, checkDelay(delay)), value, options);
}

function setImmediate(value, options = {}) {
  return promiseOf(loop.setImmediate, value, options);
}

/** The periods that pass while the consumer is busy are each given later. */
async function* setInterval(delay, value, options = {}) {
  let periods = 0;
  let failure = null;
  let wake = null;
  const tick = () => {
    periods++;
    wake?.();
  };
  const stop = startTimer(() => loop.setInterval(tick, checkDelay(delay)), options, (error) => {
    failure = error;
    wake?.();
  });
  try {
    while (failure === null) {
      if (periods === 0) await new Promise((resolve) => (wake = resolve));
      for (; periods > 0; periods--) yield value;
    }
    throw failure;
  } finally {
    stop();
  }
}

class Scheduler {
  yield() {
    return setImmediate();
  }

  wait(delay, options) {
    return setTimeout(delay, undefined, options);
  }
}

module.exports = { setTimeout, setImmediate, setInterval, scheduler: new Scheduler() };
