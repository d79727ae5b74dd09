// One recorded run, and the questions that the views ask of it.

import { entriesOf } from './queues.js';
import { stepsOf, workAt } from './steps.js';
import { countWhile, Trace } from './trace.js';

/**
 * @import { Program } from './program.js'
 * @import { Step } from './steps.js'
 * @import { TraceEvent, TraceFile } from './trace.js'
 *
 * @typedef {object} Extras As in proto/viewer.proto.
 * @property {Program} [program]
 * @property {{ms: number, png: string}[]} [frames]
 * @property {boolean} [framesCut]
 * @property {boolean} [cutOff]
 * @property {string[]} [complaints]
 *
 * @typedef {TraceFile & {viewer?: Extras}} Recording
 * @typedef {{url: string, line: number}} Place
 * @typedef {{time: number, url: string}} Picture
 */

const OUTPUT_LEVELS = new Set(['log', 'info', 'debug']);
const MILLISECOND = 1000;

export class Run {
  /** @param {Recording} recording @param {boolean} withOwnTasks */
  constructor(recording, withOwnTasks) {
    this.recording = recording;
    this.extras = recording.viewer ?? {};
    const trace = new Trace(recording);
    this.trace = trace;
    this.pictures = picturesOf(trace, this.extras);
    /** False for a script whose page stays blank. */
    this.hasPixels =
      this.pictures.length > 1 || trace.marks('MAIN_FRAME').some((m) => m.label === 'contentful');

    const threads = trace.threads.filter((thread) => thread.tasks.length > 0);
    this.loops = new Map(threads.map((loop) => [loop, entriesOf(trace, loop, withOwnTasks)]));
    /** The kinds of queue that this run ever uses. */
    this.kinds = new Set([...this.loops.values()].flat().map((entry) => entry.kind));
    this.isNode = this.extras.program?.loop === 'node';
    const hasPixels = this.hasPixels || this.kinds.has('animation');
    this.steps = stepsOf(trace, this.loops, { withOwnTasks, hasPixels });
    /** The steps that print, errors too. */
    this.console = this.steps.filter((step) => step.kind === 'print' || step.kind === 'error');
    /** What `browsersim run` would put on standard output. */
    this.output = this.console.filter((step) => OUTPUT_LEVELS.has(step.event.label));
  }

  /**
   * What is queued or pending at a step, oldest first.
   * @param {Step} step
   */
  waiting(step) {
    const isGone = (/** @type {TraceEvent} */ mark) =>
      mark.id === step.thread.pid && mark.start <= step.event.start;
    if (this.trace.marks('PROCESS_GONE').some(isGone)) return [];
    const entries = this.loops.get(step.thread) ?? [];
    return entries.filter(
      ({ added, posted, until }) =>
        step.order < until &&
        (added.order <= step.order || (posted && posted.start <= step.event.start)),
    );
  }

  /**
   * What the screen shows.
   * @param {number} time @returns {Picture | undefined}
   */
  pictureAt(time) {
    return this.pictures[countWhile(this.pictures, (picture) => picture.time <= time) - 1];
  }
}

/**
 * A frame's file is named to the millisecond; its mark has the moment.
 * @param {Trace} trace @param {Extras} extras
 */
function picturesOf(trace, extras) {
  const marks = trace.marks('FRAME_PRESENTED');
  return (extras.frames ?? []).map(({ ms, png }) => {
    const mark = marks[countWhile(marks, ({ start }) => start < (ms - 0.5) * MILLISECOND)];
    const isIt = mark && mark.start <= (ms + 0.5) * MILLISECOND;
    return { time: isIt ? mark.start : ms * MILLISECOND, url: `data:image/png;base64,${png}` };
  });
}

/**
 * Reads "later main.js:2", as the trace describes a function.
 * @param {string} detail @returns {Place & {name: string} | null}
 */
export function functionOf(detail) {
  const match = /^(?:(.*) )?(\S+):(\d+)$/.exec(detail);
  return match && { name: match[1] ?? '', url: match[2], line: Number(match[3]) };
}

/**
 * The places in an error's stack, innermost first.
 * @param {TraceEvent} error @returns {Place[]}
 */
export function placesOf(error) {
  const places = error.detail.matchAll(/^\s+at (?:.*\()?(.+?):(\d+)(?::\d+)?\)?$/gm);
  return [...places].map((match) => ({ url: match[1], line: Number(match[2]) }));
}

/**
 * The line that a step is at.
 * @param {Step} step @returns {Place | null}
 */
export function placeOf(step) {
  if (step.kind === 'error') return placesOf(step.event)[0] ?? null;
  if (step.code) return step.code.stack[0] ?? null;
  if (step.kind === 'gui') return functionOf(step.event.detail);
  // Without recorded lines, only where a callback begins is known.
  const isStart = ['task', 'microtask', 'callback'].includes(step.kind);
  return isStart ? functionOf(workAt(step, 'js')?.detail ?? '') : null;
}
