// The timeline's side panel: where the selected work's time went, and what led to it.

import { h } from '../dom.js';
import { causesOf, figuresOf, outermost, timeSpent } from '../model/lanes.js';
import { formatTime, t } from '../words/language.js';
import { nameOf, nameOfThread, sourceOf, translate } from '../words/names.js';

/**
 * @import { Run } from '../model/run.js'
 * @import { TraceEvent } from '../model/trace.js'
 */

/**
 * @param {Run} run
 * @param {TraceEvent} work
 * @returns {[name: string, time: number, colour: string][]}
 */
function sharesOf({ trace }, work) {
  if (work.cat === 'request') {
    const done = work.thread.events[work.order];
    const phases = trace.marks('NETWORK_PHASE').filter((phase) => phase.id === done.id);
    return phases.map((phase) => [translate(phase.label), phase.count / 1000, 'request']);
  }
  const spent = [...timeSpent(work)];
  const rest = spent.reduce((left, [, time]) => left - time, work.end - work.start);
  const colourOf = (/** @type {string} */ name) =>
    ({ script: 'js', microtask: name })[name] ?? 'gui';
  /** @type {[string, number, string][]} */
  const shares = spent.map(([name, time]) => [translate(name), time, colourOf(name)]);
  if (work.cat === 'task')
    shares.unshift([t('details.waiting'), work.start - trace.readyAt(work), 'other']);
  if (spent.length > 0 && rest > 0) shares.push([t('details.rest'), rest, 'task']);
  return shares;
}

/** @param {{run: Run, work: TraceEvent}} selected @param {(work: TraceEvent) => void} select */
export function workDetails({ run, work }, select) {
  const shares = sharesOf(run, work);
  const longest = Math.max(1, ...shares.map(([, time]) => time));
  const bars = shares.map(([name, time, colour]) => {
    const bar = h('i');
    bar.style.width = `${(100 * Math.max(0, time)) / longest}%`;
    bar.style.background = `var(--${colour})`;
    return h(
      'tr',
      {},
      h('th', {}, name),
      h('td', { class: 'bar' }, bar),
      h('td', {}, formatTime(time)),
    );
  });
  const earlier = causesOf(run.trace, work).map((cause) => cause.work);
  const chain = (work.parent ? [...earlier, outermost(work)] : earlier)
    .reverse()
    .map((cause, i) => {
      const where = `${nameOfThread(cause.thread)} · ${formatTime(cause.start)}`;
      const button = { id: `cause-${i}`, class: 'plain', onclick: () => select(cause) };
      return h('li', {}, h('button', button, h('b', {}, nameOf(cause)), h('small', {}, where)));
    });
  const when = t('details.when', {
    thread: nameOfThread(work.thread),
    start: formatTime(work.start),
    length: formatTime(work.end - work.start),
  });
  return [
    h('h2', {}, nameOf(work)),
    h('p', {}, when),
    h('p', {}, work.cat === 'gui' ? work.detail : sourceOf(work)),
    bars.length > 0 && h('h3', {}, t('details.time')),
    h('table', { id: 'shares' }, bars),
    chain.length > 0 && h('h3', {}, t('details.causes')),
    h('ol', { id: 'causes' }, chain),
  ];
}

/** @param {Run} run */
export function settingsOf({ extras: { program } }) {
  const settings = Object.entries(program?.set ?? {}).map(([name, value]) => `${name}=${value}`);
  return h('code', {}, [...(program?.pages ?? []), ...settings].join('  '));
}

/** @type {WeakMap<Run, ReturnType<typeof figuresOf>>} */
const figures = new WeakMap();

/** @param {Run} run @param {Run} kept */
export function comparison(run, kept) {
  const both = [run, kept].map((one) => {
    const known = figures.get(one) ?? figuresOf(one.trace);
    figures.set(one, known);
    return known;
  });
  /** @param {keyof ReturnType<typeof figuresOf>} name @param {(figure: number) => string} format */
  const row = (name, format) =>
    h(
      'tr',
      {},
      h('th', {}, t(`figure.${name}`)),
      both.map((one) => h('td', {}, format(one[name]))),
    );
  return h(
    'table',
    { id: 'comparison' },
    h('tr', {}, h('td'), h('th', {}, t('timeline.thisRun')), h('th', {}, t('timeline.keptRun'))),
    [row('duration', formatTime), row('longestTask', formatTime), row('longestWait', formatTime)],
    [row('tasks', String), row('frames', String), row('dropped', String)],
  );
}
