// Iterator helpers. internal/recent_builtins.cc puts them in place.
'use strict';

/** @typedef {(value: any, index: number) => any} Callback */

const iteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf([].values()));

/**
 * Each value with its index. Leaving a loop over this closes the iterator.
 * @param {Iterator<unknown>} iterator
 * @returns {Generator<[unknown, number]>}
 */
function* counted(iterator) {
  let index = 0;
  for (const value of { [Symbol.iterator]: () => iterator }) yield [value, index++];
}

/** @param {unknown} value */
function requireFunction(value) {
  if (typeof value !== 'function') throw new TypeError(`${String(value)} is not a function`);
}

/** @param {unknown} value */
function toLimit(value) {
  const limit = Math.trunc(Number(value));
  if (!(limit >= 0)) throw new RangeError(`${value} must be positive`);
  return limit;
}

/** @type {Record<string, (source: Iterator<unknown>, argument: any) => Generator<unknown>>} */
const lazy = {
  *map(source, map) {
    for (const [value, index] of counted(source)) yield map(value, index);
  },
  *filter(source, test) {
    for (const [value, index] of counted(source)) if (test(value, index)) yield value;
  },
  *flatMap(source, map) {
    for (const [value, index] of counted(source)) {
      const inner = map(value, index);
      if (typeof inner !== 'object')
        throw new TypeError('Iterator.prototype.flatMap called on non-object');
      yield* from(inner);
    }
  },
  *take(source, limit) {
    if (limit === 0) return void source.return?.();
    for (const [value, index] of counted(source)) {
      yield value;
      if (index + 1 === limit) return;
    }
  },
  *drop(source, limit) {
    for (const [value, index] of counted(source)) if (index >= limit) yield value;
  },
};

/**
 * The first value for which the test is as `wanted`, in an array.
 * @param {Iterator<unknown>} source
 * @param {Callback} test
 * @param {boolean} wanted
 */
function first(source, test, wanted) {
  requireFunction(test);
  for (const [value, index] of counted(source))
    if (Boolean(test(value, index)) === wanted) return [value];
  return [];
}

/** @type {Record<string, (this: Iterator<unknown>, ...args: any[]) => unknown>} */
const methods = {
  toArray() {
    return Array.from(counted(this), ([value]) => value);
  },
  forEach(visit) {
    requireFunction(visit);
    for (const [value, index] of counted(this)) visit(value, index);
  },
  reduce(combine, ...total) {
    requireFunction(combine);
    for (const [value, index] of counted(this))
      total[0] = total.length > 0 ? combine(total[0], value, index) : value;
    if (total.length === 0) throw new TypeError('Reduce of a done iterator with no initial value');
    return total[0];
  },
  find(test) {
    return first(this, test, true)[0];
  },
  some(test) {
    return first(this, test, true).length > 0;
  },
  every(test) {
    return first(this, test, false).length === 0;
  },
};
for (const [name, generate] of Object.entries(lazy)) {
  Object.defineProperty(generate.prototype, Symbol.toStringTag, { value: 'Iterator Helper' });
  const takesLimit = name === 'take' || name === 'drop';
  methods[name] = function (argument) {
    if (!takesLimit) requireFunction(argument);
    return generate(this, takesLimit ? toLimit(argument) : argument);
  };
}

/** @param {any} source */
function from(source) {
  const iterator = source[Symbol.iterator]?.() ?? source;
  if (Object.prototype.isPrototypeOf.call(iteratorPrototype, iterator)) return iterator;
  return Object.assign(Object.create(iteratorPrototype), {
    next: () => iterator.next(),
    return: () => iterator.return?.() ?? { value: undefined, done: true },
  });
}

function Iterator() {
  if (!new.target || new.target === Iterator)
    throw new TypeError('Abstract class Iterator not directly constructable');
}
Object.defineProperties(Iterator, {
  prototype: { value: iteratorPrototype },
  from: { value: from, writable: true, configurable: true },
});

module.exports = { Iterator, 'Iterator.prototype': methods };
