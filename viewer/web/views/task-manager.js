// Beside the live page: its processes, and the sliders that slow things down.

import { fill, h } from '../dom.js';
import { t } from '../words/language.js';
import { translate } from '../words/names.js';

/**
 * @import { App } from '../app.js'
 * @import { Process, Tab } from '../session.js'
 */

// Over less time than this, a share of the processor would only flicker.
const SAMPLE_MS = 450;
const ROLES = ['browser', 'network', 'gpu', 'plugin', 'renderer'];
const MEBIBYTE = 1 << 20;

const SLIDERS = /** @type {const} */ ([
  { name: 'cpu.slowdown', min: 1, max: 20, step: 1, unit: '' },
  { name: 'network.rtt', min: 0, max: 1000, step: 20, unit: 'ms' },
  { name: 'ipc.latency', min: 0, max: 100, step: 2, unit: 'ms' },
]);

/** @param {App} app @param {() => void} restart */
export function sliders(app, restart) {
  const { set } = app.program;
  const rows = SLIDERS.map(({ name, unit, ...range }) => {
    const shown = (/** @type {string} */ value) =>
      unit ? value.replace(/(?=m?s$)/, ' ') : `${value}×`;
    const given = set[name] ?? `${range.min}${unit}`;
    const figure = h('output', {}, shown(given));
    const slider = h('input', { ...range, name, type: 'range', value: Number.parseFloat(given) });
    slider.oninput = () => fill(figure, shown(slider.value + unit));
    slider.onchange = () => {
      if (slider.valueAsNumber === range.min) delete set[name];
      else set[name] = slider.value + unit;
      restart();
      app.didEdit();
    };
    return h('label', {}, t(`setting.${name}`), slider, figure);
  });
  return [...rows, h('small', {}, t('live.sliders'))];
}

/** @param {Process} process @param {Tab[]} tabs @param {(action: string) => void} act */
function rowOf({ role, pid, spare, stopped }, tabs, act) {
  const numbers = tabs.flatMap((tab, i) => (tab.pid === pid ? [i + 1] : []));
  const note = [
    spare && t('live.spare'),
    numbers.length > 0 && t('live.tab', { tabs: numbers.join(', ') }),
    stopped && t('live.frozen'),
  ];
  const victim =
    role === 'renderer' ? numbers[0] && `renderer ${numbers[0]}` : role !== 'browser' && role;
  /** @param {string} verb @param {string} label */
  const button = (verb, label) => {
    const attributes = {
      id: `${verb}-${pid}`,
      class: `chip ${verb}`,
      disabled: stopped && verb === 'stop',
    };
    return (
      Boolean(victim) &&
      h('button', { ...attributes, onclick: () => act(`${verb} ${victim}`) }, label)
    );
  };
  return h(
    'tr',
    { 'data-role': spare ? 'spare' : role },
    h('th', {}, translate(role), ' ', h('small', {}, note.filter(Boolean).join(' · '))),
    h('td', { class: 'pid' }, `${pid}`),
    h('td', { class: 'cpu' }),
    h('td', { class: 'memory' }),
    h('td', {}, button('stop', t('live.freeze')), button('kill', t('live.kill'))),
  );
}

/** @param {(action: string) => void} act */
export function taskManager(act) {
  const body = h('tbody');
  const headings = [t('live.process'), 'pid', 'CPU', t('live.memory'), ''].map((name) =>
    h('th', {}, name),
  );
  const element = h('table', { id: 'processes' }, h('thead', {}, h('tr', {}, headings)), body);
  let drawn = '';
  /** @type {{time: number, processes: Process[]}} */
  let sample = { time: 0, processes: [] };

  /**
   * Rows are replaced only when they must be, so that a button stays under the pointer.
   * @param {Process[]} unsorted @param {Tab[]} tabs
   */
  function update(unsorted, tabs) {
    const rank = (/** @type {Process} */ { role }) => ROLES.indexOf(role);
    const processes = unsorted.toSorted((a, b) => rank(a) - rank(b));
    const rows = JSON.stringify([processes, tabs], ['pid', 'spare', 'stopped']);
    const now = performance.now();
    if (rows !== drawn)
      fill(
        body,
        processes.map((process) => rowOf(process, tabs, act)),
      );
    else if (now - sample.time < SAMPLE_MS) return;
    drawn = rows;
    for (const [i, { pid, cpu_ms: used, memory }] of processes.entries()) {
      if (used === undefined || memory === undefined) continue;
      const before = sample.processes.find((process) => process.pid === pid)?.cpu_ms ?? used;
      const [, , cpu, size] = body.rows[i].cells;
      cpu.textContent = `${Math.round((100 * (used - before)) / (now - sample.time))}%`;
      size.textContent = `${(memory / MEBIBYTE).toFixed(1)} MiB`;
    }
    sample = { time: now, processes };
  }
  return { element, update };
}
