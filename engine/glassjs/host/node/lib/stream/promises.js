// node:stream/promises.
"use strict";

const { checkBoolean } = require("binding/errors");
const status = require("internal/stream/status");

function finished(stream, options) {
  return new Promise((resolve, reject) => {
    const cleansUp = checkBoolean("cleanup", options?.cleanup ?? false);
    const stopWatching = require("internal/stream/finished").finished(stream, options, (error) => {
      if (cleansUp) stopWatching();
      if (error) reject(error);
      else resolve();
    });
  });
}

function isOptions(value) {
  const isStage = status.isNodeStream(value) || status.isIterable(value) || status.isWebStream(value);
  return typeof value === "object" && value !== null && !isStage;
}

function pipeline(...stages) {
  return new Promise((resolve, reject) => {
    const options = isOptions(stages.at(-1)) ? stages.pop() : undefined;
    require("internal/stream/pipeline").runPipeline(
      stages,
      (error, value) => (error ? reject(error) : resolve(value)),
      options,
    );
  });
}

module.exports = { finished, pipeline };
