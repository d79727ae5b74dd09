// The timeline's rows, and the sums that its side panel shows.

import { isPageTask } from './queues.js';
import { around, isHousekeeping, partsOf, runsPage } from './trace.js';

/**
 * @import { Thread, Trace, TraceEvent } from './trace.js'
 *
 * @typedef {object} Lane
 * @property {Thread | null} thread Null for the requests.
 * @property {TraceEvent[][]} rows Work of one row does not overlap, and is in order of time.
 */

export const LONG_TASK = 50_000;

const MAX_ROWS = 4;
const MAX_REQUEST_ROWS = 8;
const MAX_CAUSES = 12;
// The order in which a click or a response passes through them on its way to the screen.
const ORDER = 'browser network event-trigger timer http main worker compositor raster gpu plugin';

/** @param {Thread} thread */
function rank({ role, name }) {
  return ORDER.split(' ').indexOf(role === 'renderer' ? name.split(/-\d/)[0] : role);
}

/** @param {Thread} thread */
function rowsOf(thread) {
  /** @type {TraceEvent[][]} */
  const rows = [];
  for (let order = 0; order < thread.events.length; order++) {
    const event = thread.events[order];
    if (!event.isWork) continue;
    if (isHousekeeping(event)) {
      order = event.after - 1;
    } else if (event.depth < MAX_ROWS) {
      rows[event.depth] ??= [];
      rows[event.depth].push(event);
    }
  }
  return rows;
}

/** @param {Trace} trace */
function requestRows(trace) {
  /** @type {TraceEvent[][]} */
  const rows = [];
  for (const done of trace.marks('REQUEST_DONE').toSorted((a, b) => a.other - b.other)) {
    const name = `${done.detail.replace('http://localhost', '')} (${done.label})`;
    const request = { ...done, cat: 'request', name, start: done.other, parent: null, id: 0 };
    const free = rows.find((row) => row[row.length - 1].end <= request.start);
    if (free) free.push(request);
    else if (rows.length < MAX_REQUEST_ROWS) rows.push([request]);
  }
  return rows;
}

/** @param {Trace} trace @returns {Lane[]} */
export function lanesOf(trace) {
  const lanes = trace.threads
    .toSorted((a, b) => rank(a) - rank(b))
    .map((thread) => ({ thread, rows: rowsOf(thread) }));
  return [{ thread: null, rows: requestRows(trace) }, ...lanes].filter(({ rows }) => rows.length);
}

/**
 * The chain of work that led to `work`, the earliest first. Each link has the moment at which it
 * set off the next.
 * @param {Trace} trace @param {TraceEvent} work
 */
export function causesOf(trace, work) {
  /** @type {{work: TraceEvent, moment: TraceEvent, next: TraceEvent}[]} */
  const chain = [];
  let next = outermost(work);
  for (let moment = trace.causeOf(next); moment && chain.length < MAX_CAUSES; ) {
    const cause = outermost(moment);
    if (!cause.isWork || isHousekeeping(cause)) break;
    chain.unshift({ work: cause, moment, next });
    next = cause;
    moment = trace.causeOf(cause);
  }
  return chain;
}

/** @param {TraceEvent} event */
export function outermost(event) {
  while (event.parent) event = event.parent;
  return event;
}

/**
 * How long script, microtasks and each stage of rendering had the thread.
 * @param {TraceEvent} work
 */
export function timeSpent(work) {
  /** @type {Map<string, number>} */
  const spent = new Map();
  for (const part of partsOf(work)) {
    if (part.cat !== 'js' && part.cat !== 'gui') continue;
    const name =
      part.cat === 'gui' ? part.name : around(part, 'microtask') ? 'microtask' : 'script';
    spent.set(name, (spent.get(name) ?? 0) + part.end - part.start);
  }
  return spent;
}

/**
 * The figures by which two runs are compared.
 * @param {Trace} trace
 */
export function figuresOf(trace) {
  const tasks = trace.threads.filter(runsPage).flatMap(({ tasks }) => tasks);
  const most = (/** @type {number[]} */ times) => times.reduce((a, b) => Math.max(a, b), 0);
  return {
    duration: trace.end,
    longestTask: most(tasks.map((task) => task.end - task.start)),
    longestWait: most(tasks.filter(isPageTask).map((task) => task.start - trace.readyAt(task))),
    tasks: tasks.length,
    frames: trace.marks('FRAME_PRESENTED').length,
    dropped: trace.marks('FRAME_DROPPED').length,
  };
}
