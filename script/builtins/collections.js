// Recent methods of arrays, maps and sets. internal/recent_builtins.cc puts them in place.
'use strict';

/** @typedef {(value: any, index: number, list: any) => unknown} Predicate */
/** @typedef {{ size: number, has(value: unknown): boolean, keys(): Iterator<unknown> }} SetLike */

/** @param {unknown} value */
function requireFunction(value) {
  if (typeof value !== 'function') throw new TypeError(`${String(value)} is not a function`);
}

/** @param {any} list */
const copyOf = (list) => Array.from({ length: list.length }, (_, index) => list[index]);

/**
 * @param {any} list
 * @param {Predicate} predicate
 * @param {unknown} self
 */
function lastMatch(list, predicate, self) {
  requireFunction(predicate);
  for (let index = Math.trunc(list.length) - 1; index >= 0; index--) {
    const value = list[index];
    if (predicate.call(self, value, index, list)) return { value, index };
  }
  return { value: undefined, index: -1 };
}

/**
 * @param {(list: any) => any[]} copy
 * @returns {Record<string, (this: any, ...args: any[]) => unknown>}
 */
const listMethods = (copy) => ({
  findLast(predicate, self) {
    return lastMatch(this, predicate, self).value;
  },
  findLastIndex(predicate, self) {
    return lastMatch(this, predicate, self).index;
  },
  toReversed() {
    return copy(this).reverse();
  },
  toSorted(compare) {
    return copy(this).sort(compare);
  },
  toSpliced(...args) {
    const result = copy(this);
    Reflect.apply(result.splice, result, args);
    return result;
  },
  with(index, value) {
    const whole = Math.trunc(index) || 0;
    const place = whole < 0 ? this.length + whole : whole;
    if (place < 0 || place >= this.length) throw new RangeError(`Invalid index : ${index}`);
    const result = copy(this);
    result[place] = value;
    return result;
  },
});

/**
 * @param {any} source
 * @param {(value: unknown, index: number) => unknown} [map]
 * @param {unknown} [self]
 */
async function fromAsync(source, map, self) {
  if (map !== undefined) requireFunction(map);
  /** @type {unknown[]} */
  const result = [];
  if (source[Symbol.asyncIterator] ?? source[Symbol.iterator]) {
    for await (const value of source)
      result.push(map ? await map.call(self, value, result.length) : value);
    return result;
  }
  for (let index = 0; index < source.length; index++) {
    const value = await source[index];
    result.push(map ? await map.call(self, value, index) : value);
  }
  return result;
}

/**
 * @param {Iterable<unknown>} items
 * @param {(item: unknown, index: number) => unknown} keyOf
 */
function groupBy(items, keyOf) {
  requireFunction(keyOf);
  const groups = new Map();
  let index = 0;
  for (const item of items) {
    const key = keyOf(item, index++);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** @param {SetLike} other */
function keysOf(other) {
  if (Number.isNaN(Number(other.size))) throw new TypeError('The .size property must be a number');
  return Array.from({ [Symbol.iterator]: () => other.keys() });
}

/** @type {Record<string, (this: Set<unknown>, other: SetLike) => unknown>} */
const setMethods = {
  union(other) {
    return new Set([...this, ...keysOf(other)]);
  },
  // The result is in the order of the smaller set.
  intersection(other) {
    return new Set(
      this.size <= other.size
        ? [...this].filter((value) => other.has(value))
        : keysOf(other).filter((value) => this.has(value)),
    );
  },
  difference(other) {
    return new Set([...this].filter((value) => !other.has(value)));
  },
  symmetricDifference(other) {
    const result = new Set(this);
    for (const value of keysOf(other)) result[this.has(value) ? 'delete' : 'add'](value);
    return result;
  },
  isSubsetOf(other) {
    return [...this].every((value) => other.has(value));
  },
  isSupersetOf(other) {
    return keysOf(other).every((value) => this.has(value));
  },
  isDisjointFrom(other) {
    return ![...this].some((value) => other.has(value));
  },
};

/** @type {Record<string, (this: Map<unknown, unknown>, key: unknown, value: any) => unknown>} */
const mapMethods = {
  getOrInsert(key, value) {
    return (this.has(key) ? this : this.set(key, value)).get(key);
  },
  getOrInsertComputed(key, compute) {
    requireFunction(compute);
    return (this.has(key) ? this : this.set(key, compute(key))).get(key);
  },
};

module.exports = {
  'Array.prototype': listMethods(copyOf),
  'Uint8Array.prototype.__proto__': listMethods(
    (list) => new /** @type {any} */ (globalThis)[list[Symbol.toStringTag]](list),
  ),
  Array: { fromAsync },
  Object: {
    /** @type {(...args: Parameters<typeof groupBy>) => object} */
    groupBy(items, keyOf) {
      requireFunction(keyOf);
      const groups = groupBy(items, (item, index) => {
        const key = keyOf(item, index);
        return typeof key === 'symbol' ? key : String(key);
      });
      return Object.setPrototypeOf(Object.fromEntries(groups), null);
    },
  },
  Map: { groupBy },
  'Map.prototype': mapMethods,
  'Set.prototype': setMethods,
};
