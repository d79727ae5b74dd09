// The first view: the stack, the queues and the console at one step.

import { fill, h, icon, mayAnimate } from '../dom.js';
import { decode } from '../model/program.js';
import { t } from '../words/language.js';
import { nameOfThread } from '../words/names.js';
import { queueRows } from './queue-rows.js';
import { heapObjects, stackFrames } from './stack.js';

/**
 * @import { App, View } from '../app.js'
 * @import { Run } from '../model/run.js'
 * @import { Step } from '../model/steps.js'
 */

const MAX_CONSOLE_LINES = 200;
// Their advice is about options that the viewer chooses itself.
const ABOUT_OPTIONS = /^note: (with --seed|while steps)/;
const SLIDE_MS = 260;

/** @param {App} app @param {Run} run @param {Step} step */
function consoleLines(app, run, step) {
  const first = Math.max(0, step.printed - MAX_CONSOLE_LINES);
  const lines = run.console.slice(first, step.printed).map((printing) => {
    const { label, detail } = printing.event;
    const isError = printing.kind === 'error' || label === 'error';
    const classes = [isError && 'error', label === 'warn' && 'warn', printing === step && 'fresh'];
    const onclick = () => app.goTo(run.steps.indexOf(printing));
    return h(
      'li',
      { class: classes.filter(Boolean).join(' '), onclick },
      (isError || label === 'warn') && icon('error'),
      printing.kind === 'error' ? detail.split('\n')[0] : detail,
    );
  });
  return [
    first > 0 && h('p', { class: 'empty' }, t('earlierLines', { count: first })),
    h('ol', { id: 'console' }, lines),
    ...(step.kind === 'end' ? notesOn(run) : []).map((text) => h('p', { class: 'note' }, text)),
  ];
}

/**
 * What limits the truth of this run.
 * @param {Run} run
 */
function notesOn(run) {
  const lacked = run.trace.marks('UNSUPPORTED').map((mark) => mark.detail);
  return [
    ...(run.extras.complaints ?? []).map(decode).filter((text) => !ABOUT_OPTIONS.test(text)),
    lacked.length > 0 && t('unsupported', { list: [...new Set(lacked)].join(', ') }),
    run.trace.marks('TRACE_FULL').length > 0 && t('traceFull'),
    run.console.length > 0 && run.trace.marks('CODE_STEP').length === 0 && t('noLines'),
    run.extras.framesCut && t('framesCut'),
  ].filter((note) => typeof note === 'string');
}

/**
 * Redraws, and slides each card from where it was, so the eye follows it from queue to stack.
 * @param {HTMLElement} root @param {() => void} redraw
 */
function slideCards(root, redraw) {
  const cards = () => /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll('[data-key]'));
  const before = new Map([...cards()].map((c) => [c.dataset.key, c.getBoundingClientRect()]));
  redraw();
  if (!mayAnimate()) return;
  const moves = [...cards()].map((card) => ({ card, now: card.getBoundingClientRect() }));
  for (const { card, now } of moves) {
    const old = before.get(card.dataset.key);
    const from = old
      ? { translate: `${old.x - now.x}px ${old.y - now.y}px` }
      : { opacity: 0, scale: 0.85 };
    card.animate([{ ...from, offset: 0 }], { duration: SLIDE_MS, easing: 'ease-out' });
  }
}

/** @param {App} app @returns {View} */
export function loopView(app) {
  /**
   * The user's choice, which otherwise follows the run.
   * @type {{heap?: boolean, page?: boolean}}
   */
  const wanted = {};
  /** @param {'stack' | 'heap' | 'console' | 'queues' | 'page'} name */
  const panel = (name) => {
    const extra = h('span', { class: 'extra' });
    const body = h('div', { class: 'body', tabindex: name === 'page' ? undefined : 0 });
    const heading = h('h2', {}, t(`panel.${name}`), extra);
    return { body, extra, element: h('section', { class: `panel ${name}` }, heading, body) };
  };
  const [stack, heap, output] = [panel('stack'), panel('heap'), panel('console')];
  const [queues, page] = [panel('queues'), panel('page')];
  const picture = h('img', { id: 'picture', alt: t('panel.page') });
  page.body.append(picture);
  const element = h(
    'div',
    { id: 'loop-view' },
    h('div', {}, stack.element, heap.element, output.element),
    h('div', {}, queues.element, page.element),
  );

  /** @param {'heap' | 'page'} name @param {boolean} isShown */
  const toggle = (name, isShown) => {
    const onclick = () => {
      wanted[name] = !isShown;
      update();
    };
    const attributes = { id: `toggle-${name}`, class: 'chip', 'aria-pressed': isShown, onclick };
    return h('button', attributes, icon(isShown ? 'check' : 'plus'), t(`panel.${name}`));
  };

  function draw() {
    const { run, step } = app;
    const hasPictures = Boolean(run?.pictures.length);
    heap.element.hidden = !wanted.heap;
    page.element.hidden = !(hasPictures && (wanted.page ?? run?.hasPixels));
    fill(stack.extra, toggle('heap', !heap.element.hidden));
    fill(
      queues.extra,
      step && run && run.loops.size > 1 && h('b', { id: 'thread' }, threadLabel(run, step)),
      hasPictures && toggle('page', !page.element.hidden),
    );
    fill(queues.body, queueRows(run, step));
    if (!run || !step) {
      fill(stack.body, h('p', { class: 'empty' }, t('stackEmpty')));
      fill(heap.body);
      return fill(output.body, h('p', { class: 'empty' }, t('pressRun')));
    }
    fill(stack.body, stackFrames(step));
    if (wanted.heap) fill(heap.body, heapObjects(step));
    fill(output.body, consoleLines(app, run, step));
    output.body.scrollTop = output.body.scrollHeight;
    const url = run.pictureAt(step.event.start)?.url;
    picture.hidden = !url;
    if (url && picture.src !== url) picture.src = url;
  }

  const update = () => slideCards(element, draw);
  return { element, update };
}

/** @param {Run} run @param {Step} step */
function threadLabel(run, { thread }) {
  const isAlone = [...run.loops.keys()].every((loop) => loop.pid === thread.pid);
  return isAlone ? nameOfThread(thread) : `${nameOfThread(thread)} · pid ${thread.pid}`;
}
