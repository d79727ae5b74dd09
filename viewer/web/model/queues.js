// What waits on a thread with an event loop, and from when until when.

import { countWhile, firstScript } from './trace.js';

/**
 * @import { Thread, Trace, TraceEvent } from './trace.js'
 *
 * @typedef {'task' | 'microtask' | 'tick' | 'animation' | 'timer' | 'request'} EntryKind
 *
 * @typedef {object} Entry One thing in a queue, or on its way to one.
 * @property {EntryKind} kind
 * @property {TraceEvent} added
 * @property {TraceEvent} [posted] For a task from another thread. A busy loop takes it in later,
 *   but it is waiting from this moment.
 * @property {number} until The place, among the thread's events, at which it leaves.
 * @property {TraceEvent | undefined} work What it became, if it ever ran.
 * @property {string} name
 */

/** @type {Map<string, EntryKind>} */
const KIND_OF_POST = new Map([
  ['microtask', 'microtask'],
  ['tick', 'tick'],
  ['animation frame', 'animation'],
]);

/**
 * A task that runs no script and makes no frame is the browser's own.
 * @param {TraceEvent} task
 */
export function isPageTask(task) {
  return task.detail === 'rendering' || firstScript(task) !== null;
}

/** @param {Trace} trace @param {Thread} thread @param {boolean} withOwnTasks */
export function entriesOf(trace, thread, withOwnTasks) {
  /** @type {Entry[]} */
  const entries = [];
  for (const added of thread.events) {
    if (added.isWork) continue;
    const { work, enqueue, drop, schedule, post } = trace.links(added);
    const name = (work ?? schedule ?? post)?.name ?? '';
    const posted = !schedule && post?.thread !== thread ? post : undefined;
    /** @param {EntryKind} kind @param {TraceEvent | undefined} last */
    const add = (kind, last) =>
      entries.push({ kind, added, posted, until: last?.order ?? Infinity, work, name });
    const isShown = withOwnTasks || (work ? isPageTask(work) : !post || Boolean(schedule));
    const kindOfPost = added.cat === 'post' && KIND_OF_POST.get(added.name);

    if (added === enqueue && isShown) add('task', work ?? drop);
    else if (added === schedule && isShown) add('timer', enqueue ?? drop ?? work);
    else if (kindOfPost) add(kindOfPost, work ?? drop);
    else if (added === post && added.name === 'start load') addRequest(trace, added, entries);
  }
  return entries;
}

/**
 * A request is pending until the first task that brings news of it is queued.
 * @param {Trace} trace @param {TraceEvent} added @param {Entry[]} entries
 */
function addRequest(trace, added, entries) {
  const handling = trace.links(added).work;
  const sent = handling?.thread.events[handling.order + 1];
  if (sent?.cat !== 'post' || sent.parent !== handling) return;
  const address = sent.name.slice(sent.name.indexOf(' ') + 1);
  const { tasks } = added.thread;
  let until = Infinity;
  for (let i = countWhile(tasks, (task) => task.order < added.order); i < tasks.length; i++) {
    if (tasks[i].detail !== 'networking' || !tasks[i].name.endsWith(address)) continue;
    if (/^(data from|end of)/.test(tasks[i].name)) continue;
    // Several requests for one address are answered in turn.
    const answer = trace.links(tasks[i]).enqueue?.order ?? tasks[i].order;
    if (entries.some((entry) => entry.kind === 'request' && entry.until === answer)) continue;
    until = answer;
    break;
  }
  entries.push({ kind: 'request', added, until, work: undefined, name: sent.name });
}
