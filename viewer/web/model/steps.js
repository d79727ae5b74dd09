// Turns a trace into the list of moments that the viewer steps through.

import { isPageTask } from './queues.js';
import { around, countWhile, isHousekeeping, runsPage } from './trace.js';

/**
 * @import { Entry } from './queues.js'
 * @import { Thread, Trace, TraceEvent } from './trace.js'
 *
 * @typedef {string | number} Value A primitive as the console shows it, or an object's number.
 * @typedef {[string, Value][]} Variables
 * @typedef {{kind: string, name: string, url: string, line: number, vars?: Variables}} StackFrame
 * @typedef {{label: string, props?: Variables, more?: number}} HeapObject
 *
 * @typedef {object} Code What a CODE_STEP mark holds.
 * @property {StackFrame[]} stack The innermost first.
 * @property {number} depth
 * @property {Variables} [outer]
 * @property {Record<string, HeapObject>} [heap]
 * @property {Value} [value]
 *
 * @typedef {keyof typeof LEVELS} StepKind
 * @typedef {typeof STEP_BY[number]} StepBy
 *
 * @typedef {object} Step
 * @property {StepKind} kind
 * @property {TraceEvent} event
 * @property {Thread} thread The loop whose stack and queues are shown.
 * @property {number} order The last of that thread's events that has happened.
 * @property {Code | null} code
 * @property {Entry} [entry] What joins or leaves a queue.
 * @property {number} printed How many console lines there are by now.
 */

export const STEP_BY = /** @type {const} */ ([
  'line',
  'call',
  'microtask',
  'task',
  'frame',
  'message',
]);

// A step is a stop when stepping by STEP_BY[level], or by anything finer.
const LEVELS = {
  message: -1,
  line: 0,
  print: 0,
  queue: 0,
  cancel: 0,
  arrive: 1,
  call: 1,
  return: 1,
  throw: 1,
  suspend: 1,
  resume: 1,
  gui: 1,
  callback: 2,
  microtask: 2,
  error: 3,
  task: 3,
  action: 3,
  gone: 3,
  cut: 3,
  present: 4,
  end: 4,
};
const MESSAGE_STOPS = new Set(['message', 'arrive', 'task', 'action', 'gone', 'present', 'end']);
const LEAVES_FRAME = new Set(['return', 'throw', 'suspend']);

/** @param {Step} step @param {StepBy} by */
export function isStop(step, by) {
  return by === 'message' ? MESSAGE_STOPS.has(step.kind) : LEVELS[step.kind] >= STEP_BY.indexOf(by);
}

/** The steps of one event loop. */
class LoopSteps {
  /** @type {Step[]} */
  steps = [];
  /** The stack, as far as it is known. @type {Code | null} */
  #code = null;
  /** A script or callback whose first instruction is still to come. @type {TraceEvent | null} */
  #entered = null;
  /**
   * The scripts and callbacks that are running, each with how many frames are under it.
   * @type {{event: TraceEvent, depth: number}[]}
   */
  #open = [];
  #wasInterrupted = false;
  #hasCode;

  /**
   * @param {Trace} trace @param {Thread} thread @param {Entry[]} entries
   * @param {{withOwnTasks: boolean, hasPixels: boolean}} options
   */
  constructor(trace, thread, entries, options) {
    this.thread = thread;
    this.#hasCode = trace.marks('CODE_STEP').length > 0;
    const byId = new Map(entries.map((entry) => [entry.added.id, entry]));
    const byEvent = new Map(entries.map((entry) => [entry.added, entry]));
    let isShown = false;
    for (const event of thread.events) {
      if (event.cat === 'task') isShown = options.withOwnTasks || isPageTask(event);
      const entry = byEvent.get(event);
      if (entry) {
        if (entry.posted) continue;
        const isDue = entry.kind === 'task' && trace.links(event).schedule;
        if (isDue) this.#add('arrive', event, entry);
        else if (isShown && event.parent) this.#addEffect('queue', event, entry);
      } else if (event.cat === 'mark') {
        this.#readMark(event);
      } else if (event.cat === 'drop' && byId.has(event.id) && !trace.links(event).work) {
        this.#addEffect('cancel', event, byId.get(event.id));
      } else if (isShown && event.isWork) {
        this.#readWork(event, options.hasPixels || options.withOwnTasks);
      }
    }
  }

  /** @param {TraceEvent} event @param {boolean} withGui */
  #readWork(event, withGui) {
    if (event.cat === 'task' || event.cat === 'microtask') {
      this.#code = null;
      this.#entered = null;
      this.#open = [];
      this.#add(event.cat, event);
    } else if (event.cat === 'gui') {
      const isStage = withGui && event.name !== 'hit test' && !event.detail.startsWith('token');
      this.#wasInterrupted = event.detail.startsWith('forced');
      if (isStage || this.#wasInterrupted) this.#addEffect('gui', event);
    } else if (event.cat === 'js') {
      this.#readScript(event);
    }
  }

  /**
   * The JS lane starts anew after a forced layout or a nested callback, and that is no new callback.
   * @param {TraceEvent} event
   */
  #readScript(event) {
    if (event.name === "Node's library") {
      this.#wasInterrupted = true;
      return;
    }
    const depth = this.#code?.depth ?? 0;
    const wasInterrupted = this.#wasInterrupted;
    this.#wasInterrupted = false;
    if (this.#hasCode) this.#open = this.#open.filter((script) => script.depth < depth);
    const last = this.#open.at(-1)?.event;
    const isSame = last?.name === event.name && last.detail === event.detail;
    if (isSame && (this.#hasCode || wasInterrupted)) return;
    if (this.#hasCode) {
      this.#open.push({ event, depth });
      this.#entered = event;
    } else {
      this.#open = [{ event, depth }];
      this.#enter(event, event);
    }
  }

  /** @param {TraceEvent} event */
  #readMark(event) {
    if (event.name === 'CONSOLE') this.#addEffect('print', event);
    if (event.name === 'UNCAUGHT_ERROR') this.#addEffect('error', event);
    if (event.name !== 'CODE_STEP') return;
    const kind = /** @type {StepKind} */ (event.label);
    const entered = this.#entered;
    this.#entered = null;
    if (kind === 'cut') {
      this.#hasCode = false;
      this.#code = null;
      return this.#add('cut', event);
    }
    // A loop that only waits goes round many times with nothing to show for it.
    if (kind === 'line' && this.steps.at(-1)?.event.detail === event.detail) return;
    const code = /** @type {Code} */ (JSON.parse(event.detail));
    // Node wraps a CommonJS file in a function.
    const isMain = this.#open[0]?.event.name === 'main script' && code.stack.length === code.depth;
    if (isMain) code.stack[code.depth - 1].kind = 'module';
    // The closing brace of a function needs no step apart from its return.
    const last = this.steps.at(-1);
    const isSameLine = last?.code?.stack[0]?.line === code.stack[0].line;
    if (kind === 'return' && last?.kind === 'line' && isSameLine) this.steps.pop();
    this.#code = code;
    if (entered && (kind === 'call' || kind === 'resume')) this.#enter(entered, event);
    else this.#add(kind, event);
    if (LEAVES_FRAME.has(kind)) {
      this.#code = { ...code, stack: code.stack.slice(1), depth: code.depth - 1 };
    }
  }

  /**
   * A task or a microtask and the callback that it begins with are one step.
   * @param {TraceEvent} script @param {TraceEvent} first
   */
  #enter(script, first) {
    const last = this.steps.at(-1);
    const isStart = last?.kind === 'task' || last?.kind === 'microtask';
    if (isStart && last.event === around(script, last.kind) && last.order === last.event.order) {
      Object.assign(last, { code: this.#code, order: first.order });
    } else {
      this.steps.push({ ...this.#make('callback', script), order: first.order });
    }
  }

  /**
   * A line that does something is shown once, with what it did.
   * @param {StepKind} kind @param {TraceEvent} event @param {Entry} [entry]
   */
  #addEffect(kind, event, entry) {
    if (this.steps.at(-1)?.kind === 'line') this.steps.pop();
    this.#add(kind, event, entry);
  }

  /** @param {StepKind} kind @param {TraceEvent} event @param {Entry} [entry] */
  #add(kind, event, entry) {
    this.steps.push({ ...this.#make(kind, event), entry });
  }

  /** @param {StepKind} kind @param {TraceEvent} event @returns {Step} */
  #make(kind, event) {
    const code = event.parent ? this.#code : null;
    return { kind, event, thread: this.thread, order: event.order, code, printed: 0 };
  }
}

/**
 * What happens away from the event loops.
 * @param {Trace} trace @param {boolean} hasPixels
 * @returns {Generator<[StepKind, TraceEvent]>}
 */
function* outsideEvents(trace, hasPixels) {
  for (const mark of trace.marks('ACTION')) yield ['action', mark];
  for (const mark of trace.marks('PROCESS_GONE')) yield ['gone', mark];
  for (const thread of trace.threads) {
    if (thread.tasks.length > 0) continue;
    for (const event of thread.events) {
      const post = event.isWork && trace.links(event).post;
      if (post && post.thread !== thread && !isHousekeeping(event)) yield ['message', event];
      if (event.name === 'FRAME_PRESENTED' && hasPixels) yield ['present', event];
    }
  }
}

/**
 * @param {Trace} trace @param {Map<Thread, Entry[]>} loops
 * @param {{withOwnTasks: boolean, hasPixels: boolean}} options
 */
export function stepsOf(trace, loops, options) {
  const firstPage = [...loops.keys()].find(runsPage);
  if (!firstPage) return [];
  let loop = firstPage;
  const steps = [...loops].flatMap(
    ([thread, entries]) => new LoopSteps(trace, thread, entries, options).steps,
  );
  /** @param {StepKind} kind @param {TraceEvent} event @returns {Step} */
  const outside = (kind, event) => ({
    kind,
    event,
    thread: loop,
    order: 0,
    code: null,
    printed: 0,
  });
  for (const [kind, event] of outsideEvents(trace, options.hasPixels)) {
    steps.push(outside(kind, event));
  }
  for (const [thread, entries] of loops) {
    // What arrives before the loop's first step needs no step of its own.
    const first = steps.find((step) => step.event.thread === thread)?.event.start ?? 0;
    for (const entry of entries) {
      if (!entry.posted || entry.posted.start < first) continue;
      steps.push({ ...outside('arrive', entry.posted), thread, entry });
    }
  }
  steps.sort((a, b) => a.event.start - b.event.start);
  // A run that was stuck has no mark for its end.
  const [end = { ...firstPage.events[0], cat: 'mark', detail: 'it was stopped' }] =
    trace.marks('RUN_END');
  steps.push(outside('end', { ...end, parent: null, isWork: false, start: trace.end }));

  let printed = 0;
  /** @type {Map<Thread, Step>} */
  const lastOfLoop = new Map();
  for (const step of steps) {
    if (step.kind === 'print' || step.kind === 'error') printed++;
    step.printed = printed;
    if (step.event.thread === step.thread && step.kind !== 'end') {
      lastOfLoop.set(step.thread, step);
      if (runsPage(step.thread)) loop = step.thread;
      continue;
    }
    // The page's loop is shown as it stands at that moment.
    const isBefore = (/** @type {TraceEvent} */ event) => event.start < step.event.start;
    if (!step.entry) step.thread = loop;
    const last = lastOfLoop.get(step.thread);
    step.order = Math.max(countWhile(step.thread.events, isBefore) - 1, last?.order ?? -1);
    if (last && workAt(step, 'js')) step.code = last.code;
  }
  return steps;
}

/**
 * The work of that category which has the step's thread.
 * @param {Step} step @param {string} cat
 */
export function workAt(step, cat) {
  const work = around(step.thread.events[step.order] ?? null, cat);
  return work && (step.event.thread === step.thread || work.end > step.event.start) ? work : null;
}
