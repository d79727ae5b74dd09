// The main settings of a run, as controls.

import { fill, h, select } from '../dom.js';
import { Run } from '../model/run.js';
import { t } from '../words/language.js';

/** @import { App } from '../app.js' */

const MAIN_SETTINGS = /** @type {const} */ ([
  'scheduler.policy',
  'process.model',
  'cpu.slowdown',
  'network.rtt',
  'ipc.latency',
  'display.refresh_rate',
]);

/** @param {string} label @param {string} name @param {HTMLElement} control */
function row(label, name, control) {
  return h('label', {}, h('span', {}, label, h('code', {}, name)), control);
}

/**
 * @param {string} name
 * @param {string} value
 * @param {string} initial
 * @param {(value: string) => void} change
 */
function field(name, value, initial, change) {
  const attributes = { name, value, placeholder: initial, spellcheck: 'false' };
  return h('input', { ...attributes, oninput: (event) => change(event.target.value.trim()) });
}

/** @param {App} app @param {string} name @param {string} label */
function settingRow(app, name, label) {
  const setting = app.welcome?.settings.find((known) => known.name === name);
  if (!setting) return null;
  const { set } = app.program;
  const change = (/** @type {string} */ value) => {
    if (value && value !== setting.initial) set[name] = value;
    else delete set[name];
    app.didEdit();
  };
  const choices = setting.values.split(' | ');
  const control = choices.includes(setting.initial)
    ? select(
        choices.map((choice) => [choice, choice]),
        { name, value: set[name] ?? setting.initial },
        change,
      )
    : field(name, set[name] ?? '', setting.initial, change);
  control.title = setting.help;
  return row(label, name, control);
}

/** @param {App} app */
function rows(app) {
  const { program } = app;
  const others = Object.keys(program.set).filter((name) => !MAIN_SETTINGS.some((s) => s === name));
  /** @param {'for' | 'seed'} name @param {string} initial */
  const option = (name, initial) => {
    const change = (/** @type {string} */ value) => {
      program[name] = value;
      app.didEdit();
    };
    return row(t(`setting.${name}`), `--${name}`, field(name, program[name], initial, change));
  };
  const toggleOwnTasks = () => {
    app.withOwnTasks = !app.withOwnTasks;
    if (app.run && !app.isStale) app.setRun(new Run(app.run.recording, app.withOwnTasks));
    app.onChange();
  };
  const checkbox = { id: 'own-tasks', type: 'checkbox', checked: app.withOwnTasks };
  return [
    ...MAIN_SETTINGS.map((name) => settingRow(app, name, t(`setting.${name}`))),
    ...others.map((name) => settingRow(app, name, '')),
    option('for', '10s'),
    option('seed', '0'),
    row(t('setting.ownTasks'), '', h('input', { ...checkbox, onchange: toggleOwnTasks })),
  ];
}

/** @param {App} app */
export function settingsPanel(app) {
  const onbeforetoggle = (/** @type {ToggleEvent} */ event) => {
    if (event.newState === 'open') fill(panel, rows(app));
  };
  const panel = h('div', { id: 'settings', popover: true, onbeforetoggle });
  return panel;
}
