'use strict';

const binding = require('./binding.js');
const { AbortError, requireFunction, withCode } = require('./errors.js');

/** @typedef {string | symbol} Name */
/** @typedef {Function & { listener?: Function }} Listener A `once` wraps its listener. */
/** @typedef {{ _events?: Map<Name, Listener[]>, _maxListeners?: number } & typeof methods} Emitter */

const errorMonitor = Symbol('events.errorMonitor');
const rejectionSymbol = Symbol.for('nodejs.rejection');
/** @type {WeakSet<object>} */
const capturing = new WeakSet();

/**
 * A function and not a class, since old code inherits with `EventEmitter.call(this)`.
 * @this {object}
 * @param {{ captureRejections?: boolean }} [options]
 */
function EventEmitter(options) {
  if (options?.captureRejections) capturing.add(this);
}

/** @param {Emitter} emitter */
function listsOf(emitter) {
  if (!Object.hasOwn(emitter, '_events')) {
    Object.defineProperty(emitter, '_events', { value: new Map(), configurable: true });
  }
  return /** @type {Map<Name, Listener[]>} */ (emitter._events);
}

/**
 * @param {Emitter} emitter
 * @param {Name} name
 */
const listOf = (emitter, name) => listsOf(emitter).get(name) ?? [];

/**
 * @param {Emitter} emitter
 * @param {Name} name
 * @param {Listener} listener
 * @param {'push' | 'unshift'} end
 */
function add(emitter, name, listener, end) {
  requireFunction(listener, 'listener');
  if (listsOf(emitter).has('newListener'))
    emitter.emit('newListener', name, listener.listener ?? listener);
  const list = listOf(emitter, name);
  list[end](listener);
  listsOf(emitter).set(name, list);
  const limit = emitter.getMaxListeners();
  if (limit > 0 && list.length === limit + 1) {
    require('./process.js').emitWarning(
      `Possible EventEmitter memory leak detected. ${list.length} ${String(name)} listeners added.`,
      'MaxListenersExceededWarning',
    );
  }
  return emitter;
}

/**
 * @param {Emitter} emitter
 * @param {Name} name
 * @param {Function} listener
 * @returns {Listener}
 */
function onlyOnce(emitter, name, listener) {
  requireFunction(listener, 'listener');
  let fired = false;
  /** @param {unknown[]} args */
  const wrapper = (...args) => {
    if (fired) return undefined;
    fired = true;
    emitter.removeListener(name, wrapper);
    return listener.apply(emitter, args);
  };
  return Object.assign(wrapper, { listener });
}

/** @param {unknown} error */
function unheard(error) {
  if (error instanceof Error) return error;
  return withCode(new Error(`Unhandled error. (${binding.inspect(error)})`), 'ERR_UNHANDLED_ERROR');
}

/**
 * @param {any} emitter
 * @param {PromiseLike<unknown>} result What an async listener returned.
 * @param {unknown[]} event Its name and arguments.
 */
function captureRejection(emitter, result, event) {
  /** @param {unknown} error */
  const report = (error) => {
    if (emitter[rejectionSymbol]) return emitter[rejectionSymbol](error, ...event);
    capturing.delete(emitter);
    try {
      return emitter.emit('error', error);
    } finally {
      capturing.add(emitter);
    }
  };
  result.then(undefined, (error) => binding.nextTick(report, error));
}

/**
 * @type {{
 *   on(name: Name, listener: Listener): any,
 *   once(name: Name, listener: Listener): any,
 *   prependListener(name: Name, listener: Listener): any,
 *   prependOnceListener(name: Name, listener: Listener): any,
 *   removeListener(name: Name, listener: Listener): any,
 *   removeAllListeners(...names: Name[]): any,
 *   emit(name: Name, ...args: unknown[]): boolean,
 *   listeners(name: Name): Function[],
 *   rawListeners(name: Name): Function[],
 *   listenerCount(name: Name, listener?: Function): number,
 *   eventNames(): Name[],
 *   setMaxListeners(limit: number): any,
 *   getMaxListeners(): number,
 * }}
 */
const methods = {
  on(name, listener) {
    return add(this, name, listener, 'push');
  },
  once(name, listener) {
    return this.on(name, onlyOnce(this, name, listener));
  },
  prependListener(name, listener) {
    return add(this, name, listener, 'unshift');
  },
  prependOnceListener(name, listener) {
    return this.prependListener(name, onlyOnce(this, name, listener));
  },
  removeListener(name, listener) {
    requireFunction(listener, 'listener');
    const list = listOf(this, name);
    const index = list.findLastIndex((each) => each === listener || each.listener === listener);
    if (index < 0) return this;
    const [removed] = list.splice(index, 1);
    if (list.length === 0) listsOf(this).delete(name);
    if (listsOf(this).has('removeListener'))
      this.emit('removeListener', name, removed.listener ?? removed);
    return this;
  },
  removeAllListeners(...names) {
    // Those that hear of removals go last.
    const all = [
      ...this.eventNames().filter((name) => name !== 'removeListener'),
      'removeListener',
    ];
    for (const name of names.length > 0 ? [names[0]] : all) {
      for (const listener of this.rawListeners(name).reverse()) this.removeListener(name, listener);
    }
    return this;
  },
  emit(name, ...args) {
    if (name === 'error' && listsOf(this).has(errorMonitor)) this.emit(errorMonitor, ...args);
    // A snapshot: a listener that is added or removed meanwhile makes no difference to this round.
    const listeners = listOf(this, name).slice();
    if (name === 'error' && listeners.length === 0) throw unheard(args[0]);
    for (const listener of listeners) {
      const result = listener.apply(this, args);
      if (typeof result?.then === 'function' && capturing.has(this))
        captureRejection(this, result, [name, ...args]);
    }
    return listeners.length > 0;
  },
  listeners(name) {
    return listOf(this, name).map((each) => each.listener ?? each);
  },
  rawListeners(name) {
    return listOf(this, name).slice();
  },
  listenerCount(name, listener) {
    return this.listeners(name).filter((each) => !listener || each === listener).length;
  },
  eventNames() {
    return [...listsOf(this).keys()];
  },
  setMaxListeners(limit) {
    return Object.defineProperty(this, '_maxListeners', { value: limit, configurable: true });
  },
  getMaxListeners() {
    return /** @type {Emitter} */ (this)._maxListeners ?? EventEmitter.defaultMaxListeners;
  },
};
Object.assign(EventEmitter.prototype, methods, {
  addListener: methods.on,
  off: methods.removeListener,
});

/**
 * Listens to an emitter or an EventTarget, with its errors and a signal, until `stop` is called.
 * @param {Emitter | EventTarget} source
 * @param {any} name
 * @param {AbortSignal | undefined} signal
 * @param {(args: unknown[]) => void} onEvent
 * @param {(error: unknown) => void} onError
 */
function subscribe(source, name, signal, onEvent, onError) {
  if (signal?.aborted) throw new AbortError(signal);
  /** @type {[any, any, (...args: any[]) => void][]} */
  const subscriptions = [[source, name, (...args) => onEvent(args)]];
  if ('on' in source && name !== 'error') subscriptions.push([source, 'error', onError]);
  if (signal) subscriptions.push([signal, 'abort', () => onError(new AbortError(signal))]);
  for (const [target, ...rest] of subscriptions)
    (target.on ?? target.addEventListener).apply(target, rest);
  return function stop() {
    for (const [target, ...rest] of subscriptions) {
      (target.removeListener ?? target.removeEventListener).apply(target, rest);
    }
  };
}

/**
 * Async, as Node's is, so its promise settles two microtasks after the event.
 * @param {Emitter | EventTarget} source
 * @param {Name} name
 * @param {{ signal?: AbortSignal }} [options]
 */
async function once(source, name, options) {
  return new Promise((resolve, reject) => {
    /** @param {(value: any) => void} settle */
    const finish = (settle) => (/** @type {unknown} */ value) => {
      stop();
      settle(value);
    };
    const stop = subscribe(source, name, options?.signal, finish(resolve), finish(reject));
  });
}

/**
 * @param {Emitter | EventTarget} source
 * @param {Name} name
 * @param {{ signal?: AbortSignal }} [options]
 * @returns {AsyncIterableIterator<unknown[]>}
 */
function on(source, name, options) {
  /** @type {unknown[][]} */
  const unread = [];
  /** @type {{ resolve(result: IteratorResult<unknown[]>): void, reject(error: unknown): void }[]} */
  const readers = [];
  /** @type {unknown[]} */
  const errors = [];
  /** @type {IteratorReturnResult<undefined>} */
  const end = { value: undefined, done: true };
  let isClosed = false;

  const close = () => {
    stop();
    isClosed = true;
    for (const reader of readers.splice(0)) reader.resolve(end);
    return Promise.resolve(end);
  };
  const stop = subscribe(
    source,
    name,
    options?.signal,
    (value) =>
      readers.length > 0 ? readers.shift()?.resolve({ value, done: false }) : unread.push(value),
    (error) => {
      if (readers.length > 0) readers.shift()?.reject(error);
      else errors.push(error);
      close();
    },
  );
  return {
    next() {
      const value = unread.shift();
      if (value) return Promise.resolve({ value, done: false });
      if (errors.length > 0) return Promise.reject(errors.pop());
      return isClosed
        ? close()
        : new Promise((resolve, reject) => readers.push({ resolve, reject }));
    },
    return: close,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

EventEmitter.defaultMaxListeners = 10;
module.exports = Object.assign(EventEmitter, {
  EventEmitter,
  captureRejectionSymbol: rejectionSymbol,
  errorMonitor,
  getEventListeners: (/** @type {Emitter} */ emitter, /** @type {Name} */ name) =>
    emitter.listeners(name),
  on,
  once,
});
