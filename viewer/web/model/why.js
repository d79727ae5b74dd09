// Says in one sentence why a step happens now. Each reason is read off the trace.

import { formatTime, t } from '../words/language.js';
import { nameOf, nameOfEntry, nameOfQueue, nameOfThread, translate } from '../words/names.js';
import { placeOf } from './run.js';
import { workAt } from './steps.js';
import { around, countWhile, firstScript, partsOf } from './trace.js';

/**
 * @import { Entry } from './queues.js'
 * @import { Run } from './run.js'
 * @import { Step } from './steps.js'
 */

// In microseconds. Less is only the time that a thread takes to wake.
const NOTICEABLE = 1000;

/** @param {Run} run @param {Step} step @returns {string} */
export function why(run, step) {
  const { event } = step;
  switch (step.kind) {
    case 'task':
      return whyTask(run, step);
    case 'microtask':
      return whyMicrotask(run, step);
    case 'callback':
      return whyCallback(step);
    case 'queue':
    case 'arrive':
    case 'cancel':
      return whyQueued(run, step, /** @type {Entry} */ (step.entry));
    case 'gui':
      return whyGui(step);
    case 'print':
      return t('why.print', { text: event.detail.split('\n')[0] });
    case 'error':
      return t(run.isNode ? 'why.errorInNode' : 'why.error', { text: event.detail.split('\n')[0] });
    case 'message': {
      const from = run.trace.links(event).post?.thread ?? event.thread;
      return t(from.pid === event.thread.pid ? 'why.handOver' : 'why.message', {
        name: translate(event.name),
        from: nameOfThread(from),
        to: nameOfThread(event.thread),
      });
    }
    case 'action':
      return t(/^(kill|stop) /.test(event.detail) ? 'why.fault' : 'why.action', {
        action: event.detail,
      });
    case 'gone':
      return t('why.gone', { process: translate(event.label), pid: event.id });
    case 'present':
      return t('why.present');
    case 'cut':
      return t('why.cut');
    case 'end':
      if (run.extras.cutOff) return t('why.cutOff');
      return event.detail === 'the page is quiet'
        ? t('why.quiet')
        : t('why.end', { reason: translate(event.detail) });
    default:
      return whyCode(step);
  }
}

/** @param {Run} run @param {Step} step */
function whyTask(run, step) {
  const { trace } = run;
  const task = step.event;
  const name = nameOf(task);
  const ready = trace.readyAt(task);
  const wait = formatTime(task.start - ready);
  const { enqueue, schedule } = trace.links(task);
  const before = task.thread.tasks[countWhile(task.thread.tasks, (t) => t.order < task.order) - 1];
  const script = firstScript(task)?.name;

  const overtaken = run
    .waiting(step)
    .find((entry) => entry.kind === 'task' && enqueue && entry.added.order < enqueue.order);
  if (run.isNode && before) {
    const phase = nameOfQueue(task.detail);
    return t(before.detail === task.detail ? 'why.samePhase' : 'why.phase', { name, phase });
  }
  if (overtaken) {
    const other = nameOfEntry(overtaken);
    const isByChance = run.extras.program?.set?.['scheduler.policy'] === 'standard';
    if (isByChance) return t('why.anyQueue', { name, other });
    if (task.detail === 'user interaction') return t('why.inputFirst', { name, other });
    if (task.detail === 'rendering') return t('why.frameFirst', { other });
    return t('why.priority', { name, other });
  }
  if (before && task.start - ready >= NOTICEABLE && task.start - before.end < NOTICEABLE) {
    return t('why.waited', { name, wait });
  }
  if (task.detail === 'rendering') return t('why.frame');
  if (task.detail === 'idle') return t('why.idle');
  if (workAt(step, 'js') === null && partsOf(task).some(({ name }) => name === 'parse')) {
    return t('why.parserTask');
  }
  if (script === 'script' || script === 'module' || run.isNode) return t('why.script');
  if (schedule && task.name.includes('throttled')) return t('why.throttled', { name });
  if (schedule) return t('why.due', { name, delay: formatTime(task.start - schedule.start) });
  return t('why.oldest', { name });
}

/** @param {Run} run @param {Step} step */
function whyMicrotask(run, step) {
  const { event, thread } = step;
  const name = nameOf(event);
  if (event.count > 0) return t('why.manyMicrotasks', { count: event.count });
  if (run.trace.links(event).post?.name === 'tick') return t('why.tick', { name });
  if (event.name === 'adopt thenable') return t('why.adopt');
  if (event.name === 'pass result on') return t('why.passOn');
  if (event.name === 'MutationObserver') return t('why.mutations');

  const previous = around(thread.events[event.order - 1], 'microtask');
  if (previous) return t('why.nextMicrotask', { name });
  const isTask = (/** @type {Entry} */ entry) => entry.kind === 'task';
  const tasks = run.waiting(step).filter(isTask);
  const next = tasks.find((entry) => entry.added.name !== 'rendering') ?? tasks[0];
  if (!next) return t('why.firstMicrotask', { name });
  const wait = event.start - run.trace.readyAt(next.added);
  return t(wait < NOTICEABLE ? 'why.beforeTask' : 'why.beforeWaitingTask', {
    other: nameOfEntry(next),
    wait: formatTime(wait),
  });
}

/** @param {Step} step */
function whyCallback({ event, code }) {
  const name = nameOf(event);
  if (code && code.depth > 1) return t('why.nested', { name });
  if (event.name === 'requestAnimationFrame') return t('why.animationFrame');
  if (event.name === 'script' || event.name === 'module') return t('why.nextScript');
  return t('why.callback', { name });
}

/** @param {Run} run @param {Step} step @param {Entry} entry */
function whyQueued(run, step, entry) {
  const name = nameOfEntry(entry);
  const queue = nameOfQueue(entry.added.name);
  if (step.kind === 'cancel') return t('why.cancel', { name });
  if (step.kind === 'queue') {
    return t(/** @type {const} */ (`why.queue.${entry.kind}`), { name, queue });
  }
  if (run.trace.links(entry.added).schedule) return t('why.timerArrives', { name });
  if (workAt(step, 'task')) return t('why.arrivesWhileBusy', { name });
  return t(entry.added.name === 'rendering' ? 'why.frameArrives' : 'why.arrives', { name, queue });
}

/** @param {Step} step */
function whyGui({ event }) {
  const forcedBy = /^forced by (.*?)(?: at \S+)?$/.exec(event.detail)?.[1];
  if (forcedBy) return t('why.forced', { api: forcedBy, stage: translate(event.name) });
  switch (event.name) {
    case 'parse':
    case 'style':
    case 'layout':
    case 'paint':
    case 'commit':
      return t(`why.${event.name}`);
    default:
      return t('why.gui', { stage: translate(event.name) });
  }
}

/** @param {Step} step */
function whyCode(step) {
  const code = step.code;
  const frame = code?.stack[0];
  if (!code || !frame) return '';
  const name = frame.kind === 'function' ? frame.name || t('anonymous') : translate(frame.kind);
  const value = typeof code.value === 'number' ? code.heap?.[code.value]?.label : code.value;
  const isLast = code.depth === 1;
  switch (step.kind) {
    case 'call':
      return t('why.call', { name });
    case 'return':
      if (isLast) return t(workAt(step, 'microtask') ? 'why.microtaskDone' : 'why.done', { name });
      return t(value && value !== 'undefined' ? 'why.returnValue' : 'why.return', { name, value });
    case 'throw':
      return t('why.throw', { name });
    case 'suspend':
      return t('why.suspend', { name });
    case 'resume':
      return t('why.resume', { name });
    default:
      return t('why.line', { line: placeOf(step)?.line });
  }
}
