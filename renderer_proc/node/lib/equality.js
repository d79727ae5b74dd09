'use strict';

/** @param {object} object */
const keysOf = (object) =>
  Reflect.ownKeys(object).filter((key) => Object.prototype.propertyIsEnumerable.call(object, key));

/**
 * Whether what two objects of one kind hold outside their properties is the same.
 * @param {any} a
 * @param {any} b
 * @param {(a: unknown, b: unknown) => boolean} same
 */
function haveSameInside(a, b, same) {
  if (a instanceof Map || a instanceof Set) {
    const others = [...b];
    for (const entry of a) {
      const index = others.findIndex((other) => same(entry, other));
      if (index < 0) return false;
      others.splice(index, 1);
    }
    return others.length === 0;
  }
  if (a instanceof Error || a instanceof RegExp) return String(a) === String(b);
  if (a instanceof ArrayBuffer) return same(new Uint8Array(a), new Uint8Array(b));
  if ([Date, Number, String, Boolean].some((kind) => a instanceof kind))
    return Object.is(a.valueOf(), b.valueOf());
  return !Array.isArray(a) || a.length === b.length;
}

/**
 * @param {any} a
 * @param {any} b
 * @param {boolean} strict Otherwise primitives are compared with ==, and prototypes not at all.
 * @param {Map<object, object>} [open] The pairs being compared further out, which ends a cycle.
 * @returns {boolean}
 */
function isDeepEqual(a, b, strict, open = new Map()) {
  if (Object.is(a, b)) return true;
  const areObjects = [a, b].map((value) => typeof value === 'object' && value !== null);
  // biome-ignore lint/suspicious/noDoubleEquals: this is what assert.deepEqual means.
  if (!areObjects.every(Boolean)) return !strict && !areObjects.some(Boolean) && a == b;
  if (strict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
  if (Object.prototype.toString.call(a) !== Object.prototype.toString.call(b)) return false;
  if (open.get(a) === b) return true;

  open.set(a, b);
  /** @type {(x: unknown, y: unknown) => boolean} */
  const same = (x, y) => isDeepEqual(x, y, strict, open);
  const keys = keysOf(a);
  const result =
    keys.length === keysOf(b).length &&
    haveSameInside(a, b, same) &&
    keys.every((key) => Object.hasOwn(b, key) && same(a[key], b[key]));
  open.delete(a);
  return result;
}

module.exports = { isDeepEqual };
