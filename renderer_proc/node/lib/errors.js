// Node's errors, which carry a `code`.
'use strict';

const binding = require('./binding.js');

/**
 * @template {Error} E
 * @param {E} error
 * @param {string} code
 */
const withCode = (error, code) => Object.assign(error, { code });

/** @param {unknown} value */
function describe(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') return `an instance of ${value.constructor?.name ?? 'Object'}`;
  return `type ${typeof value} (${binding.inspect(value)})`;
}

/**
 * @param {string} name
 * @param {string} expected
 * @param {unknown} value
 */
function wrongType(name, expected, value) {
  const message = `The "${name}" argument must be ${expected}. Received ${describe(value)}`;
  return withCode(new TypeError(message), 'ERR_INVALID_ARG_TYPE');
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function requireFunction(value, name) {
  if (typeof value !== 'function') throw wrongType(name, 'of type function', value);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function requireString(value, name) {
  if (typeof value !== 'string') throw wrongType(name, 'of type string', value);
}

class AbortError extends Error {
  /** @param {AbortSignal} signal */
  constructor(signal) {
    super('The operation was aborted', { cause: signal.reason });
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

/**
 * What an unhandled rejection is thrown as.
 * @param {unknown} reason
 */
function fromRejection(reason) {
  if (reason instanceof Error) return reason;
  const shown = typeof reason === 'string' ? reason : binding.inspect(reason);
  const error = new Error(`A promise was rejected with the reason "${shown}", and not handled.`);
  return withCode(
    Object.assign(error, { name: 'UnhandledPromiseRejection' }),
    'ERR_UNHANDLED_REJECTION',
  );
}

module.exports = { AbortError, fromRejection, requireFunction, requireString, withCode, wrongType };
