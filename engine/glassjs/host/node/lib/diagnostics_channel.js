// node:diagnostics_channel: named channels on which libraries publish what they do.
"use strict";

const { checkFunction, invalidArgument } = require("binding/errors");
const { nextTick } = require("binding/loop");

const TRACE_EVENTS = ["start", "end", "asyncStart", "asyncEnd", "error"];

const channels = new Map();

/** A subscriber's failure is an uncaught exception, and does not reach the publisher. */
function report(error) {
  nextTick(() => {
    throw error;
  });
}

class Channel {
  #subscribers = []; // replaced and never changed, so a publication can go on with its own
  #stores = new Map(); // each with the function that turns a message into its value

  constructor(name) {
    this.name = name;
    channels.set(name, this);
  }

  get hasSubscribers() {
    return this.#subscribers.length > 0 || this.#stores.size > 0;
  }

  subscribe(subscriber) {
    this.#subscribers = [...this.#subscribers, checkFunction("subscription", subscriber)];
  }

  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    if (index >= 0) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    return index >= 0;
  }

  bindStore(store, transform = (message) => message) {
    this.#stores.set(store, transform);
  }

  unbindStore(store) {
    return this.#stores.delete(store);
  }

  publish(message) {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        report(error);
      }
    }
  }

  runStores(message, callback, self, ...values) {
    const innermost = () => {
      this.publish(message);
      return Reflect.apply(callback, self, values);
    };
    return this.#stores.entries().reduce((inner, entry) => () => runInStore(...entry, message, inner), innermost)();
  }
}

function runInStore(store, transform, message, action) {
  let value;
  try {
    value = transform(message);
  } catch (error) {
    report(error);
    return action();
  }
  return store.run(value, action);
}

function channel(name) {
  if (typeof name !== "string" && typeof name !== "symbol") {
    throw invalidArgument("channel", "one of type string or symbol", name);
  }
  return channels.get(name) ?? new Channel(name);
}

class TracingChannel {
  constructor(source) {
    if (typeof source !== "string" && Object(source) !== source) {
      throw invalidArgument("nameOrChannels", "of type string or an instance of TracingChannel or Object", source);
    }
    for (const event of TRACE_EVENTS) {
      const value = typeof source === "string" ? channel(`tracing:${source}:${event}`) : source[event];
      if (!(value instanceof Channel)) {
        throw invalidArgument(`nameOrChannels.${event}`, "an instance of Channel", value);
      }
      Object.defineProperty(this, event, { value });
    }
  }

  get hasSubscribers() {
    return TRACE_EVENTS.some((event) => this[event].hasSubscribers);
  }

  subscribe(handlers) {
    for (const event of TRACE_EVENTS) if (handlers[event]) this[event].subscribe(handlers[event]);
  }

  unsubscribe(handlers) {
    return !TRACE_EVENTS.map((event) => !handlers[event] || this[event].unsubscribe(handlers[event])).includes(false);
  }

  #fail(context, error) {
    context.error = error;
    this.error.publish(context);
  }

  /** The synchronous part of any trace: from `start` to `end`. */
  #span(context, action) {
    return this.start.runStores(context, () => {
      try {
        return action();
      } catch (error) {
        this.#fail(context, error);
        throw error;
      } finally {
        this.end.publish(context);
      }
    });
  }

  traceSync(traced, context = {}, self = undefined, ...values) {
    if (!this.hasSubscribers) return Reflect.apply(traced, self, values);
    return this.#span(context, () => (context.result = Reflect.apply(traced, self, values)));
  }

  tracePromise(traced, context = {}, self = undefined, ...values) {
    if (!this.hasSubscribers) return Reflect.apply(traced, self, values);
    const settled = (outcome) => {
      this.asyncStart.publish(context);
      this.asyncEnd.publish(context);
      return outcome;
    };
    const rejected = (error) => {
      this.#fail(context, error);
      return Promise.reject(settled(error));
    };
    const fulfilled = (result) => settled((context.result = result));
    return this.#span(context, () => Promise.resolve(Reflect.apply(traced, self, values)).then(fulfilled, rejected));
  }

  traceCallback(traced, position = -1, context = {}, self = undefined, ...values) {
    if (!this.hasSubscribers) return Reflect.apply(traced, self, values);
    const callback = checkFunction("callback", values.at(position));
    const trace = this;
    values.splice(position, 1, function (...results) {
      if (results[0]) trace.#fail(context, results[0]);
      else context.result = results[1];
      return trace.asyncStart.runStores(context, () => {
        try {
          return Reflect.apply(callback, this, results);
        } finally {
          trace.asyncEnd.publish(context);
        }
      });
    });
    return this.#span(context, () => Reflect.apply(traced, self, values));
  }
}

module.exports = {
  channel,
  hasSubscribers: (name) => channels.get(name)?.hasSubscribers ?? false,
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  tracingChannel: (source) => new TracingChannel(source),
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
  Channel,
};
