// Simplified: a failure's message shows both values, and no diff.
'use strict';

const binding = require('./binding.js');
const { isDeepEqual } = require('./equality.js');

/** @typedef {string | Error | undefined} Message */

class AssertionError extends Error {
  /** @param {{ message: string, actual?: unknown, expected?: unknown, operator?: string }} details */
  constructor({ message, ...details }) {
    super(message);
    Object.assign(this, { name: 'AssertionError', code: 'ERR_ASSERTION' }, details);
  }
}

/**
 * @param {Message} message
 * @param {ConstructorParameters<typeof AssertionError>[0]} details With the message to use if there is none.
 * @returns {never}
 */
function failWith(message, details) {
  throw message instanceof Error
    ? message
    : new AssertionError({ ...details, message: message ?? details.message });
}

/** @type {Record<string, [string, (actual: any, expected: any) => boolean]>} */
const COMPARISONS = {
  // biome-ignore lint/suspicious/noDoubleEquals: this is what assert.equal means.
  equal: ['loosely equal', (a, b) => a == b || Object.is(a, b)],
  strictEqual: ['strictly equal', Object.is],
  deepEqual: ['loosely deep-equal', (a, b) => isDeepEqual(a, b, false)],
  deepStrictEqual: ['strictly deep-equal', (a, b) => isDeepEqual(a, b, true)],
};

/**
 * @param {string} operator
 * @param {string} relation
 * @param {(actual: any, expected: any) => boolean} holds
 * @returns {(actual: unknown, expected: unknown, message?: Message) => void}
 */
const comparison = (operator, relation, holds) => (actual, expected, message) => {
  if (holds(actual, expected)) return;
  const values = `${binding.inspect(actual)}\n${binding.inspect(expected)}`;
  failWith(message, {
    message: `Expected values ${relation}:\n\n${values}\n`,
    actual,
    expected,
    operator,
  });
};

/**
 * @param {any} error
 * @param {any} expected A class, a pattern, a test, or an object of properties.
 */
function matches(error, expected) {
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === 'function') {
    const isClass = expected === Error || expected.prototype instanceof Error;
    return isClass ? error instanceof expected : expected(error) === true;
  }
  if (typeof expected !== 'object') return true;
  const keys = [
    ...Object.keys(expected),
    ...(expected instanceof Error ? ['name', 'message'] : []),
  ];
  return keys.every((key) =>
    expected[key] instanceof RegExp
      ? expected[key].test(error?.[key])
      : isDeepEqual(error?.[key], expected[key], true),
  );
}

/**
 * @param {unknown[]} caught The one error, or none.
 * @param {unknown} expected
 * @param {string} kind
 */
function expectError(caught, expected, kind) {
  if (caught.length === 0) failWith(undefined, { message: `Missing expected ${kind}.`, expected });
  if (!matches(caught[0], expected)) {
    failWith(undefined, {
      message: `The ${kind} is not the expected one: ${caught[0]}`,
      actual: caught[0],
      expected,
    });
  }
}

/** @param {() => unknown} block */
function catchFrom(block) {
  try {
    block();
    return [];
  } catch (error) {
    return [error];
  }
}

/** @type {(value: unknown, message?: Message) => void} */
const ok = (value, message) => {
  if (!value)
    failWith(message, {
      message: 'The expression evaluated to a falsy value',
      actual: value,
      expected: true,
    });
};

/** @type {Record<string, any>} */
const members = {
  AssertionError,
  ok,
  fail: (/** @type {Message} */ message) => failWith(message, { message: 'Failed' }),
  match: comparison('match', 'to match', (text, pattern) => pattern.test(text)),
  /** @type {(block: () => unknown, expected?: unknown) => void} */
  throws: (block, expected) => expectError(catchFrom(block), expected, 'exception'),
  /** @param {() => unknown} block */
  doesNotThrow(block) {
    for (const error of catchFrom(block))
      failWith(undefined, { message: `Got unwanted exception: ${error}`, actual: error });
  },
  /** @type {(source: any, expected?: unknown) => Promise<void>} */
  async rejects(source, expected) {
    const caught = [];
    try {
      await (typeof source === 'function' ? source() : source);
    } catch (error) {
      caught.push(error);
    }
    expectError(caught, expected, 'rejection');
  },
};
for (const [name, [relation, holds]] of Object.entries(COMPARISONS)) {
  const negated = `not${name[0].toUpperCase()}${name.slice(1)}`;
  members[name] = comparison(name, `to be ${relation}`, holds);
  members[negated] = comparison(negated, `not to be ${relation}`, (a, b) => !holds(a, b));
}

const strict = Object.assign(ok.bind(null), members, {
  equal: members.strictEqual,
  notEqual: members.notStrictEqual,
  deepEqual: members.deepStrictEqual,
  notDeepEqual: members.notDeepStrictEqual,
});
module.exports = Object.assign(ok.bind(null), members, { strict });
