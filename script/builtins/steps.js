// Records each call, line and return of the page's script, with what a debugger would show there.
// It runs none of the page's code, not even a getter, so that looking changes nothing.
'use strict';

const MAX_STEPS = 2000;
// A busy loop would otherwise use up every step.
const MAX_LINES_PER_FRAME = 100;
const MAX_TEXT = 60;
// Each is tried in turn, until the step fits into a record.
const BUDGETS = [
  { frames: 12, objects: 30, entries: 12 },
  { frames: 8, objects: 10, entries: 8 },
  { frames: 3, objects: 3, entries: 5 },
  { frames: 1, objects: 0, entries: 2 },
];

/** @typedef {string | number} Shown A primitive as text, or the number of an object. */
/** @typedef {[string, Shown][]} Entries */

const debug = new Debugger();
const watched = debug.addDebuggee(page);
/** @type {WeakMap<object, number>} */
const numbers = new WeakMap();
/**
 * Of each frame that has started. Counting at each step would make a deep recursion quadratic.
 * @type {WeakMap<object, number>}
 */
const depths = new WeakMap();
/**
 * Names that may be the page's own globals. Listing the global object would make every API.
 * @type {Set<string>}
 */
const declaredNames = new Set();
let lastNumber = 0;
let stepsLeft = MAX_STEPS;

/** @param {string} text */
const shorten = (text) => (text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text);

/** @param {any} frame */
const isPagesOwn = (frame) => frame.script && !/^(node|builtin):/.test(frame.script.url);

/** @param {any} frame */
function callerOf(frame) {
  let caller = frame.older;
  while (caller && !isPagesOwn(caller)) caller = caller.older;
  return caller;
}

/** @param {any} frame */
const lineOf = (frame) => frame.script.getOffsetMetadata(frame.offset).lineNumber;

/**
 * @param {any} object
 * @param {string} name
 */
const ownValue = (object, name) => object?.getOwnPropertyDescriptor(name)?.value;

/** @param {any} object */
const isPlatformObject = (object) => interfaceOf(object.unsafeDereference()) !== undefined;

/**
 * One of a platform object's attributes, if its getter is still the browser's own.
 * @param {any} object
 * @param {string} name
 */
function attributeOf(object, name) {
  for (let each = object.proto; each; each = each.proto) {
    const getter = each.getOwnPropertyDescriptor(name)?.get;
    if (getter) return getter.script ? undefined : getter.call(object)?.return;
  }
  return undefined;
}

/** @param {any} object */
function labelOf(object) {
  if (object.isProxy) return 'Proxy';
  if (object.callable) return `ƒ ${object.name ?? ''}`.trim();
  if (object.isPromise) return `Promise ${object.promiseState}`;
  if (object.class === 'Array') return `Array(${ownValue(object, 'length')})`;
  const face = interfaceOf(object.unsafeDereference());
  if (face?.endsWith('Element')) {
    const id = attributeOf(object, 'id');
    return `<${attributeOf(object, 'localName')}${id ? `#${id}` : ''}>`;
  }
  return (
    face ??
    ((!object.proto?.isProxy && ownValue(object.proto, 'constructor')?.name) || object.class)
  );
}

/** What one step shows: it numbers the objects that it meets, and then describes them. */
class Snapshot {
  /** @param {(typeof BUDGETS)[number]} budget */
  constructor(budget) {
    this.budget = budget;
    /** @type {Set<any>} */
    this.objects = new Set();
  }

  /**
   * @param {any} value
   * @returns {Shown}
   */
  show(value) {
    if (typeof value === 'string') return JSON.stringify(shorten(value));
    if (typeof value === 'bigint') return shorten(`${value}n`);
    if (!(value instanceof Debugger.Object))
      return Object.is(value, -0) ? '-0' : shorten(String(value));
    if (!numbers.has(value)) numbers.set(value, ++lastNumber);
    this.objects.add(value);
    return numbers.get(value) ?? 0;
  }

  /**
   * @param {[string, any][]} pairs
   * @returns {Entries}
   */
  showAll(pairs, limit = this.budget.entries * 2) {
    return pairs.slice(0, limit).map(([name, value]) => [shorten(name), this.show(value)]);
  }

  /** @param {any} frame */
  showFrame(frame) {
    const { callee, script, type } = frame;
    return {
      kind: type === 'call' ? 'function' : type,
      name: shorten(callee?.name ?? ''),
      url: script.url.slice(0, 200),
      line: lineOf(frame),
      vars: this.showAll(variablesOf(frame).own),
    };
  }

  showHeap() {
    /** @type {Record<number, object>} */
    const heap = {};
    let opened = 0;
    // The set grows as it is walked, so the nearest objects come first.
    for (const object of this.objects) {
      const { pairs, count } =
        opened++ < this.budget.objects
          ? contentsOf(object, this.budget.entries)
          : { pairs: [], count: 0 };
      heap[Number(this.show(object))] = {
        label: shorten(labelOf(object)),
        props: this.showAll(pairs),
        more: count - pairs.length,
      };
    }
    return heap;
  }
}

/**
 * @param {any} object
 * @param {number} limit
 * @returns {{ pairs: [string, any][], count: number }}
 */
function contentsOf(object, limit) {
  if (object.isProxy || object.callable || isPlatformObject(object)) return { pairs: [], count: 0 };
  if (object.isPromise) {
    if (object.promiseState === 'pending') return { pairs: [], count: 0 };
    const isFulfilled = object.promiseState === 'fulfilled';
    return {
      pairs: [isFulfilled ? ['value', object.promiseValue] : ['reason', object.promiseReason]],
      count: 1,
    };
  }
  if (object.class === 'Map' || object.class === 'Set') return collectionOf(object, limit);

  // A long list's keys are not worth making.
  const isList = object.class.endsWith('Array');
  const length = isList ? (ownValue(object, 'length') ?? attributeOf(object, 'length') ?? 0) : 0;
  /** @type {string[]} */
  const names = isList
    ? Array.from({ length: Math.min(length, limit) }, (_, index) => String(index))
    : object
        .getOwnPropertyNames()
        .filter((/** @type {string} */ name) => !object.isError || name === 'message');
  /** @type {[string, any][]} */
  const pairs = [];
  for (const name of names.slice(0, limit)) {
    const property = object.getOwnPropertyDescriptor(name);
    if (property) pairs.push([name, property.get ?? property.value]);
  }
  return { pairs, count: isList ? length : names.length };
}

/**
 * @param {any} object A Map or a Set.
 * @param {number} limit
 */
function collectionOf(object, limit) {
  /** @type {[string, any][]} */
  const pairs = [];
  // This realm's own methods, which the page cannot have replaced.
  const { prototype } = /** @type {any} */ (object.class === 'Map' ? Map : Set);
  /** @param {unknown} value @param {unknown} key */
  const take = (value, key) => {
    if (pairs.length === limit) throw new RangeError('enough');
    const name = object.class === 'Set' || Object(key) === key ? pairs.length : key;
    pairs.push([String(name), watched.makeDebuggeeValue(value)]);
  };
  // It runs in the page's realm, which the engine allows only for a call through the debugger.
  watched.makeDebuggeeValue(prototype.forEach).call(object, watched.makeDebuggeeValue(take));
  const count = Reflect.get(prototype, 'size', object.unsafeDereference());
  return { pairs, count };
}

/**
 * @param {any} scope
 * @returns {[string, any][]}
 */
function variablesIn(scope) {
  if (scope.type === 'declarative') {
    return scope
      .names()
      .map((/** @type {string} */ name) => [name, scope.getVariable(name)])
      .filter((/** @type {[string, any]} */ [name, value]) => {
        const isMissing = value?.uninitialized || value?.optimizedOut || value?.missingArguments;
        return (
          !isMissing &&
          !/^(arguments|exports|require|module|__filename|__dirname)$|^[.*]/.test(name)
        );
      });
  }
  if (scope.object !== watched) return [];
  // What `var` and `function` declare cannot be deleted, unlike what the browser defines.
  return [...declaredNames].flatMap((name) => {
    const property = watched.getOwnPropertyDescriptor(name);
    return property?.writable && !property.configurable ? [[name, property.value]] : [];
  });
}

/**
 * A frame's own variables, and those around it that it can see.
 * @param {any} frame
 */
function variablesOf(frame, withOuter = false) {
  /** @type {Record<'own' | 'outer', [string, any][]>} */
  const found = { own: [], outer: [] };
  let list = found.own;
  const seen = new Set();
  for (
    let scope = frame.environment;
    scope && (withOuter || list === found.own);
    scope = scope.parent
  ) {
    // An inner name hides an outer one.
    list.push(...variablesIn(scope).filter(([name]) => !seen.has(name) && seen.add(name)));
    if (scope.calleeScript || scope.scopeKind === 'module') list = found.outer;
  }
  return found;
}

/**
 * @param {string} kind
 * @param {any} innermost
 * @param {unknown[]} value What is returned or thrown, if anything.
 */
function record(kind, innermost, ...value) {
  if (stepsLeft-- <= 0) {
    write('cut', '{}');
    return debug.removeAllDebuggees();
  }
  /** @type {any[]} */
  const frames = [];
  for (let frame = innermost; frame && frames.length < BUDGETS[0].frames; frame = callerOf(frame)) {
    frames.push(frame);
  }
  return void BUDGETS.some((budget) => {
    const snapshot = new Snapshot(budget);
    const step = {
      value: value.length > 0 ? snapshot.show(value[0]) : undefined,
      stack: frames.slice(0, budget.frames).map((frame) => snapshot.showFrame(frame)),
      depth: depths.get(innermost),
      outer: snapshot.showAll(variablesOf(innermost, true).outer),
      heap: snapshot.showHeap(),
    };
    return write(kind, JSON.stringify(step));
  });
}

/** @param {any} frame */
function watchLines(frame) {
  let linesLeft = MAX_LINES_PER_FRAME;
  // A frame that resumes is in the middle of its line.
  let last = depths.has(frame)
    ? { line: lineOf(frame), offset: frame.offset }
    : { line: 0, offset: -1 };
  frame.onStep = () => {
    const { isBreakpoint, lineNumber } = frame.script.getOffsetMetadata(frame.offset);
    if (!isBreakpoint) return;
    const hasLooped = frame.offset <= last.offset;
    const isNewLine = hasLooped || lineNumber !== last.line;
    last = { line: lineNumber, offset: frame.offset };
    if (!isNewLine) return;
    if (--linesLeft === 0) frame.onStep = undefined;
    record('line', frame);
  };
}

debug.onEnterFrame = (/** @type {any} */ frame) => {
  if (!isPagesOwn(frame)) return;
  if (frame.type === 'global') {
    const { text } = frame.script.source;
    for (const [, name] of text.matchAll(
      /(?:\bvar\s|\bfunction[\s*]|,(?=\s*[\w$]+\s*=))\s*([\w$]+)/g,
    ))
      declaredNames.add(name);
  }
  watchLines(frame);
  frame.onPop = (/** @type {any} */ completion) => {
    if (!completion) return; // It was terminated.
    if (completion.await || completion.yield) record('suspend', frame);
    else if ('throw' in completion) record('throw', frame, completion.throw);
    else record('return', frame, ...(frame.type === 'call' ? [completion.return] : []));
  };
  const kind = depths.has(frame) ? 'resume' : 'call';
  depths.set(frame, (depths.get(callerOf(frame)) ?? 0) + 1);
  record(kind, frame);
};
