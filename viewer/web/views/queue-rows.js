// The queues of one event loop, a row each, with the next to run on the left.

import { h, icon } from '../dom.js';
import { workAt } from '../model/steps.js';
import { formatTime, t } from '../words/language.js';
import { nameOfEntry, nameOfQueue, sourceOf } from '../words/names.js';

/**
 * @import { Icon } from '../dom.js'
 * @import { Entry, EntryKind } from '../model/queues.js'
 * @import { Run } from '../model/run.js'
 * @import { Step } from '../model/steps.js'
 */

const MAX_CARDS = 6;
const NODE_PHASES = ['timers', 'poll', 'check'];

/** @type {Record<EntryKind, Icon>} */
const SHAPES = {
  task: 'task',
  microtask: 'microtask',
  tick: 'microtask',
  animation: 'animation',
  timer: 'timer',
  request: 'request',
};

/**
 * @param {Icon} shape @param {number} id Cards of one id are the same thing.
 * @param {string} name @param {string} note
 */
export function card(shape, id, name, note) {
  return h(
    'li',
    { class: `card ${shape}`, 'data-key': id || undefined, title: `${name}\n${note}` },
    icon(shape),
    h('div', {}, h('b', {}, name), note && h('small', {}, note)),
  );
}

/** @param {Entry} entry @param {Step} step */
function cardOf(entry, step) {
  const left = entry.added.other - step.event.start;
  const due =
    entry.kind === 'timer' && (left > 0 ? t('dueIn', { time: formatTime(left) }) : t('due'));
  const note = [entry.work && sourceOf(entry.work), due].filter(Boolean).join(' · ');
  const element = card(SHAPES[entry.kind], entry.added.id, nameOfEntry(entry), note);
  element.classList.toggle('fresh', entry === step.entry);
  return element;
}

/** @param {Step | undefined} step */
function phases(step) {
  const source = (step && workAt(step, 'task')?.detail) ?? '';
  const items = NODE_PHASES.map((phase) =>
    h('li', { 'aria-current': source.startsWith(phase.replace(/s$/, '')) }, phase),
  );
  return h(
    'div',
    { class: 'row' },
    h('h3', {}, t('queue.phase')),
    h('ol', { id: 'phases' }, items),
  );
}

/** @param {Run | null} run @param {Step | undefined} step */
export function queueRows(run, step) {
  const waiting = run && step ? run.waiting(step) : [];
  /** @param {EntryKind} kind @param {Entry[]} entries @param {string} [queue] */
  const row = (kind, entries, queue) => {
    const more = entries.length - MAX_CARDS;
    return h(
      'div',
      { class: `row ${SHAPES[kind]}`, 'data-queue': kind },
      h('h3', {}, t(`queue.${kind}`), queue && h('small', {}, queue)),
      h(
        'ol',
        {},
        step && entries.slice(0, MAX_CARDS).map((entry) => cardOf(entry, step)),
        more > 0 && h('li', { class: 'more' }, `+${more}`),
        entries.length === 0 && h('li', { class: 'empty' }, t('empty')),
      ),
    );
  };
  /** @param {EntryKind[]} kinds */
  const those = (...kinds) => waiting.filter((entry) => kinds.includes(entry.kind));
  const tasks = [...Map.groupBy(those('task'), (entry) => nameOfQueue(entry.added.name))];
  const byDue = those('timer').toSorted((a, b) => a.added.other - b.added.other);
  const isPending = (/** @type {Step} */ { kind, entry }) =>
    kind === 'queue' && (entry?.kind === 'timer' || entry?.kind === 'request');
  return [
    run?.isNode && phases(step),
    run?.isNode && row('tick', those('tick')),
    row('microtask', those('microtask')),
    ...tasks.map(([queue, entries]) => row('task', entries, queue)),
    tasks.length === 0 && row('task', []),
    run?.kinds.has('animation') && row('animation', those('animation')),
    run?.steps.some(isPending) && row('timer', [...those('request'), ...byDue]),
  ];
}
