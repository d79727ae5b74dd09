'use strict';

const { AbortError } = require('./errors.js');
const timers = require('./timers.js');

/** @typedef {{ signal?: AbortSignal, ref?: boolean }} Options */

/**
 * @param {(resolve: (value: unknown) => void) => { unref(): void }} start
 * @param {(handle: unknown) => void} clear
 * @param {Options} options
 */
function promiseOf(start, clear, { signal, ref = true }) {
  if (signal?.aborted) return Promise.reject(new AbortError(signal));
  let cancel = () => {};
  const promise = new Promise((resolve, reject) => {
    const handle = start(resolve);
    if (!ref) handle.unref();
    if (!signal) return;
    cancel = () => {
      clear(handle);
      reject(new AbortError(signal));
    };
    signal.addEventListener('abort', cancel);
  });
  if (!signal) return promise;
  // Wrapped as Node wraps it, since the extra microtasks show in the order of things.
  return new Promise((resolve, reject) =>
    new Promise((pass, fail) => promise.then(pass, fail))
      .finally(() => signal.removeEventListener('abort', cancel))
      .then(resolve, reject),
  );
}

/** @type {(delay?: number, value?: unknown, options?: Options) => Promise<unknown>} */
const setTimeout = (delay, value, options = {}) =>
  promiseOf((resolve) => timers.setTimeout(resolve, delay, value), timers.clearTimeout, options);

/** @type {(value?: unknown, options?: Options) => Promise<unknown>} */
const setImmediate = (value, options = {}) =>
  promiseOf((resolve) => timers.setImmediate(resolve, value), timers.clearImmediate, options);

/**
 * Beats that come while the reader is busy are kept for it.
 * @param {number} [delay]
 * @param {unknown} [value]
 * @param {Options} [options]
 */
async function* setInterval(delay, value, { signal, ref = true } = {}) {
  let unread = 0;
  /** @type {(value?: unknown) => void} */
  let wake = () => {};
  const interval = timers.setInterval(() => {
    unread++;
    wake();
  }, delay);
  if (!ref) interval.unref();
  const cancel = () => {
    timers.clearInterval(interval);
    wake();
  };
  signal?.addEventListener('abort', cancel);
  try {
    while (!signal?.aborted) {
      if (unread === 0) {
        await new Promise((resolve) => {
          wake = resolve;
        });
      }
      for (; unread > 0; unread--) yield value;
    }
    throw new AbortError(signal);
  } finally {
    timers.clearInterval(interval);
    signal?.removeEventListener('abort', cancel);
  }
}

const scheduler = {
  /** @type {(delay: number, options?: Options) => Promise<unknown>} */
  wait: (delay, options) => setTimeout(delay, undefined, options),
  yield: () => setImmediate(),
};

module.exports = { scheduler, setImmediate, setInterval, setTimeout };
