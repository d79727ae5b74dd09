'use strict';

const binding = require('./binding.js');
const { requireFunction, withCode } = require('./errors.js');

// What C++ takes for Infinity.
const NO_LIMIT = 2 ** 30;

/**
 * @param {unknown} value
 * @param {any} [options] Or the old form: showHidden, then the depth.
 * @param {number | null} [depth]
 */
function inspect(value, options, depth) {
  const given = typeof options === 'object' && options !== null ? options : { depth };
  /** @type {Record<string, number>} */
  const limits = {};
  for (const name of ['breakLength', 'compact', 'depth', 'maxArrayLength', 'maxStringLength']) {
    const limit = given[name] === true || given[name] === null ? NO_LIMIT : given[name];
    if (limit !== undefined) limits[name] = Math.min(limit, NO_LIMIT);
  }
  return binding.inspect(value, limits);
}
inspect.custom = Symbol.for('nodejs.util.inspect.custom');

/** @param {any} original */
function promisify(original) {
  requireFunction(original, 'original');
  if (original[promisify.custom]) return original[promisify.custom];
  const timers = require('./timers.js');
  if (original === timers.setTimeout) return timers.promises.setTimeout;
  if (original === timers.setImmediate) return timers.promises.setImmediate;
  /**
   * @this {unknown}
   * @param {unknown[]} args
   */
  function promisified(...args) {
    return new Promise((resolve, reject) => {
      original.call(this, ...args, (/** @type {unknown} */ error, /** @type {unknown} */ value) =>
        error ? reject(error) : resolve(value),
      );
    });
  }
  return Object.defineProperty(promisified, 'name', { value: original.name });
}
promisify.custom = Symbol.for('nodejs.util.promisify.custom');

/** @param {(...args: unknown[]) => Promise<unknown>} original */
function callbackify(original) {
  requireFunction(original, 'original');
  /** @param {unknown} reason */
  const toError = (reason) =>
    reason ||
    Object.assign(
      withCode(new Error('Promise was rejected with falsy value'), 'ERR_FALSY_VALUE_REJECTION'),
      { reason },
    );
  /**
   * @this {unknown}
   * @param {any[]} args
   */
  function callbackified(...args) {
    const callback = args.pop();
    requireFunction(callback, 'last');
    original.apply(this, args).then(
      (value) => binding.nextTick(callback.bind(this), null, value),
      (reason) => binding.nextTick(callback.bind(this), toError(reason)),
    );
  }
  return callbackified;
}

/**
 * @param {Function} child
 * @param {Function} parent
 */
function inherits(child, parent) {
  Object.defineProperty(child, 'super_', { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

/** @param {string} tag */
const hasTag = (tag) => (/** @type {unknown} */ value) =>
  Object.prototype.toString.call(value) === `[object ${tag}]`;

module.exports = {
  TextDecoder,
  TextEncoder,
  callbackify,
  format: binding.format,
  inherits,
  inspect,
  /** @type {(a: unknown, b: unknown) => boolean} */
  isDeepStrictEqual: (a, b) => require('./equality.js').isDeepEqual(a, b, true),
  promisify,
  types: {
    isNativeError: hasTag('Error'),
    ...Object.fromEntries(
      [
        'ArrayBuffer',
        'AsyncFunction',
        'Date',
        'GeneratorFunction',
        'Map',
        'Promise',
        'RegExp',
        'Set',
        'Uint8Array',
      ].map((tag) => [`is${tag}`, hasTag(tag)]),
    ),
  },
};
