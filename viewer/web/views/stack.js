// The call stack with its variables, and the objects on the heap that they reach.

import { h } from '../dom.js';
import { functionOf } from '../model/run.js';
import { workAt } from '../model/steps.js';
import { t } from '../words/language.js';
import { nameOf, translate } from '../words/names.js';
import { card } from './queue-rows.js';

/** @import { Code, StackFrame, Step, Variables } from '../model/steps.js' */

/**
 * An object is shown by its number, so that two names for one object can be told.
 * @param {number} id
 */
function reference(id) {
  return h('span', { class: 'reference' }, `#${id}`);
}

/** @param {Variables | undefined} variables @param {Code} code */
function list(variables, code) {
  if (!variables?.length) return null;
  const rows = variables.flatMap(([name, value]) => [
    h('dt', {}, name),
    typeof value === 'number'
      ? h('dd', {}, reference(value), code.heap?.[value]?.label)
      : h('dd', { title: value }, value),
  ]);
  return h('dl', {}, rows);
}

/** @param {StackFrame} frame @param {number} depth @param {Code} code */
function frameCard(frame, depth, code) {
  const isFunction = frame.kind === 'function';
  const name = isFunction ? `${frame.name || t('anonymous')}()` : translate(frame.kind);
  return h(
    'li',
    { class: 'frame', 'data-key': `${depth} ${name}` },
    h('div', {}, h('b', {}, name), h('small', {}, t('lineNumber', { line: frame.line }))),
    list(frame.vars, code),
  );
}

/**
 * Without recorded lines, only the outermost function is known.
 * @param {Step} step @returns {Code}
 */
function codeAt(step) {
  const script = step.code ? null : workAt(step, 'js');
  const source = script && functionOf(script.detail);
  const kind = script?.name === 'script' ? 'global' : 'function';
  return step.code ?? { stack: source ? [{ ...source, kind }] : [], depth: source ? 1 : 0 };
}

/**
 * From the top down: the frames, then the microtask and the task that they run in.
 * @param {Step} step
 */
export function stackFrames(step) {
  const code = codeAt(step);
  const [task, microtask, gui] = ['task', 'microtask', 'gui'].map((cat) => workAt(step, cat));
  const hidden = code.depth - code.stack.length;
  const frames = [
    gui && card('animation', 0, `GUI: ${translate(gui.name)}`, ''),
    ...code.stack.map((frame, i) => frameCard(frame, code.depth - i, code)),
    hidden > 0 && h('li', { class: 'more' }, t('moreFrames', { count: hidden })),
    code.depth === 0 && !gui && h('li', { class: 'empty' }, t('stackEmpty')),
  ];
  const running = [
    microtask && card('microtask', microtask.id, nameOf(microtask), ''),
    task && card('task', task.id, nameOf(task), ''),
  ];
  return [h('ol', { id: 'frames' }, frames), h('ol', { id: 'running' }, running)];
}

/** @param {Step} step */
export function heapObjects({ code }) {
  if (!code) return h('p', { class: 'empty' }, t('heapEmpty'));
  const objects = Object.entries(code.heap ?? {}).map(([id, object]) =>
    h(
      'li',
      { class: 'object' },
      h('div', {}, reference(Number(id)), h('b', {}, object.label)),
      list(object.props, code),
      Boolean(object.more) && h('small', {}, `+${object.more}`),
    ),
  );
  const outer = list(code.outer, code);
  if (!outer && objects.length === 0) return h('p', { class: 'empty' }, t('heapEmpty'));
  const scope = outer && h('li', { class: 'object' }, h('div', {}, h('b', {}, t('outer'))), outer);
  return h('ol', { id: 'heap' }, scope, objects);
}
