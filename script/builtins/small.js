// Recent methods of promises, errors, strings and buffers. internal/recent_builtins.cc puts them in place.
'use strict';

// In a Unicode pattern, this matches only a surrogate without its partner.
const LONE_SURROGATE = /\p{Surrogate}/gu;

/** @type {Record<string, (this: PromiseConstructor, ...args: any[]) => unknown>} */
const promiseStatics = {
  withResolvers() {
    const result = { promise: {}, resolve: {}, reject: {} };
    result.promise = new this((resolve, reject) => Object.assign(result, { resolve, reject }));
    return result;
  },
  try(callback, ...args) {
    return new this((resolve) => resolve(callback(...args)));
  },
};

/**
 * @param {{ name?: string, message?: string }} target
 * @param {Function} [below] Its frame, and those above it, are left out.
 */
function captureStackTrace(target, below) {
  const frames = String(new Error().stack).split('\n').slice(2).filter(Boolean);
  const last = below ? frames.findIndex((frame) => frame.includes(`at ${below.name} (`)) : -1;
  const value = [Error.prototype.toString.call(target), ...frames.slice(last + 1)].join('\n');
  Object.defineProperty(target, 'stack', { value, writable: true, configurable: true });
}

/** @param {unknown} value */
const isError = (value) =>
  /^\[object (Error|DOMException)]$/.test(Object.prototype.toString.call(value));

/** @type {Record<string, (this: string) => unknown>} */
const stringMethods = {
  isWellFormed() {
    return String(this).search(LONE_SURROGATE) < 0;
  },
  toWellFormed() {
    return String(this).replace(LONE_SURROGATE, '\ufffd');
  },
};

/** @param {string} text */
function escapeForPattern(text) {
  if (typeof text !== 'string') throw new TypeError('input argument must be a string');
  return text.replace(/^[0-9A-Za-z]|[\s!-/:-@[-^`{-~\p{Surrogate}]/gu, (character) => {
    if ('^$\\.*+?()[]{}|/'.includes(character)) return `\\${character}`;
    const control = '\t\n\v\f\r'.indexOf(character);
    if (control >= 0) return `\\${'tnvfr'[control]}`;
    const hex = character.charCodeAt(0).toString(16);
    return hex.length <= 2 ? `\\x${hex}` : `\\u${hex.padStart(4, '0')}`;
  });
}

/**
 * @this {ArrayBuffer}
 * @param {number} [length]
 */
function transfer(length) {
  const moved = structuredClone(this, { transfer: [this] });
  if (length === undefined) return moved;
  const resized = new Uint8Array(length);
  resized.set(new Uint8Array(moved).subarray(0, length));
  return resized.buffer;
}

module.exports = {
  Promise: promiseStatics,
  Error: { captureStackTrace, isError },
  'String.prototype': stringMethods,
  RegExp: { escape: escapeForPattern },
  'ArrayBuffer.prototype': { transfer },
};
