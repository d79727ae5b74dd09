// Processes as boxes with threads inside, and the route by which the current work came.

import { fill, h, mayAnimate, svg } from '../dom.js';
import { workAt } from '../model/steps.js';
import { countWhile, runsPage } from '../model/trace.js';
import { t } from '../words/language.js';
import { nameOf, nameOfEntry, nameOfThread, translate } from '../words/names.js';
import { floorPlan, HEIGHT, lineBetween, SCREEN, WIDTH } from './floor-plan.js';

/**
 * @import { App, View } from '../app.js'
 * @import { Run } from '../model/run.js'
 * @import { Step } from '../model/steps.js'
 * @import { Hop, Thread } from '../model/trace.js'
 * @import { Box, ProcessBox, ThreadBox } from './floor-plan.js'
 */

const MS_PER_HOP = 380;
const MAX_QUEUED = 3;

/** @param {Box} box @param {string} name */
function rect({ x, y, width, height }, name) {
  return svg('rect', { x, y, width, height, rx: 8, class: name });
}

/** @param {number} x @param {number} y @param {string} words @param {string} name */
function label(x, y, words, name, room = 40) {
  // A Chinese character is as wide as two Latin ones.
  let width = 0;
  const fitting = [...words].filter((letter) => {
    width += letter > '\u2e7f' ? 2 : 1;
    return width <= room;
  });
  return svg(
    'text',
    { x, y, class: name },
    width > room ? `${fitting.slice(0, -1).join('')}…` : words,
  );
}

/** @param {Box} box @param {string} words @param {string} name */
function labelled(box, words, name) {
  const text = label(
    box.x + box.width / 2,
    box.y + box.height / 2,
    words,
    'centred',
    box.width / 7.5,
  );
  return svg('g', { class: name }, rect(box, ''), text);
}

/** @param {ProcessBox} process */
function drawProcess({ box, role, pid, isGone }) {
  return svg(
    'g',
    { class: isGone ? 'process gone' : 'process', 'data-role': role },
    rect(box, ''),
    label(box.x + 10, box.y + 18, translate(role), 'title'),
    label(box.x + box.width - 8, box.y + 18, isGone ? `✕ ${t('gone')}` : `${pid}`, 'pid'),
  );
}

/**
 * The main thread: its queue, and which of its two lanes has it.
 * @param {Run} run @param {Step} step @param {ThreadBox} main
 */
function drawMain(run, step, { box, threads }) {
  const { x, y, width, height } = box;
  const isShown = threads.includes(step.thread);
  const [task, script, gui] = ['task', 'js', 'gui'].map((cat) =>
    isShown ? workAt(step, cat) : null,
  );
  const tasks = isShown ? run.waiting(step).filter((entry) => entry.kind === 'task') : [];
  const half = (width - 30) / 2;
  /** @param {number} left @param {string} name @param {boolean} isOn */
  const lane = (left, name, isOn) =>
    labelled(
      { x: left, y: y + height - 50, width: half, height: 40 },
      `${isOn ? '▶ ' : ''}${name}`,
      `lane ${name.slice(0, 3).trim().toLowerCase()} ${isOn ? 'on' : ''}`,
    );
  const names = tasks.map(nameOfEntry);
  if (names.length > MAX_QUEUED)
    names.splice(MAX_QUEUED - 1, Infinity, `+${names.length - MAX_QUEUED + 1}`);
  const slots = Array.from({ length: MAX_QUEUED }, (_, i) =>
    labelled(
      { x: x + 10, y: y + 52 + i * 25, width: width - 20, height: 22 },
      names[i] ?? '',
      names[i] ? 'slot full' : 'slot',
    ),
  );
  return svg(
    'g',
    { class: task ? 'thread main busy' : 'thread main' },
    rect(box, ''),
    label(x + 10, y + 18, translate('main'), 'title'),
    label(x + width - 10, y + 18, task ? nameOf(task) : t('idle'), 'pid', 23),
    label(x + 10, y + 40, t('queue.task'), 'caption'),
    slots,
    lane(x + 10, 'JS', Boolean(script)),
    lane(x + 20 + half, gui ? `GUI ${translate(gui.name)}` : 'GUI', Boolean(gui)),
  );
}

/** @param {Thread} thread @param {Step} step */
function isBusy(thread, { event }) {
  let last = thread.events[countWhile(thread.events, ({ start }) => start <= event.start) - 1];
  while (last?.parent) last = last.parent;
  return event.thread === thread || last?.end > event.start;
}

/** @param {Run} run @param {Step} step */
function routeOf(run, step) {
  const isSending = step.kind === 'queue' && step.entry?.kind === 'request';
  const event =
    step.kind === 'arrive' ? step.entry?.added : isSending && run.trace.links(step.event).work;
  return run.trace.route(event || step.event);
}

/**
 * @param {Hop[]} hops @param {Map<Thread, Box>} boxes
 * @param {Hop[]} known Those that were on the screen already, and so do not travel again.
 */
function drawRoute(hops, boxes, known) {
  let delay = 0;
  return hops.flatMap((hop, i) => {
    const [from, to] = [boxes.get(hop.from.thread), boxes.get(hop.to)];
    if (!from || !to || from === to) return [];
    const [x1, y1, x2, y2] = lineBetween(from, to);
    const name = `hop ${i === hops.length - 1 ? 'last' : ''}`;
    const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
    const arrow = svg(
      'g',
      { class: name },
      svg('line', { x1, y1, x2, y2 }),
      svg('path', { d: 'M1 0l-11-6v12z', transform: `translate(${x2} ${y2}) rotate(${angle})` }),
    );
    const letter = svg(
      'g',
      { class: `${name} letter` },
      svg('circle', { r: 10 }),
      label(0, 0, `${i + 1}`, 'centred'),
    );
    const at = (/** @type {number} */ part) =>
      `${x1 + (x2 - x1) * part}px ${y1 + (y2 - y1) * part}px`;
    letter.style.translate = at(0.4);
    if (mayAnimate() && !known.some((other) => other.from === hop.from)) {
      /** @type {KeyframeAnimationOptions} */
      const timing = { duration: MS_PER_HOP, delay, fill: 'backwards' };
      const journey = {
        translate: [at(0), at(1), at(0.4)],
        opacity: [0, 1, 1],
        offset: [0, 0.75, 1],
      };
      letter.animate(journey, timing);
      arrow.animate({ opacity: [0, 1] }, timing);
      delay += MS_PER_HOP * 0.75;
    }
    return [arrow, letter];
  });
}

/** @param {App} app @returns {View} */
export function architectureView(app) {
  const viewBox = `0 0 ${WIDTH} ${HEIGHT}`;
  const diagram = svg('svg', {
    id: 'diagram',
    viewBox,
    role: 'img',
    'aria-label': t('view.architecture'),
  });
  const legend = h('ol', { id: 'route' });
  const element = h('section', { id: 'architecture-view', class: 'panel' });
  /** @type {Hop[]} */
  let known = [];

  function update() {
    const { run, step } = app;
    if (!run || !step) return fill(element, h('p', { class: 'empty' }, t('pressRun')));
    if (!element.contains(diagram)) fill(element, diagram, legend);
    const hops = routeOf(run, step);
    const plan = floorPlan(run.trace, step);
    const picture = run.pictureAt(step.event.start);
    fill(
      diagram,
      plan.processes.map(drawProcess),
      plan.threads.map((thread) => {
        if (runsPage(thread.threads[0])) return drawMain(run, step, thread);
        const busy = thread.threads.some((one) => isBusy(one, step));
        return labelled(thread.box, translate(thread.name), busy ? 'thread busy' : 'thread');
      }),
      plan.processes.some(({ role }) => role === 'gpu') && rect(SCREEN, 'screen'),
      picture && svg('image', { ...SCREEN, href: picture.url }),
      drawRoute(hops, plan.boxes, known),
    );
    known = hops;
    const items = hops.map(({ from, to }) =>
      h(
        'li',
        {},
        h('b', {}, translate(from.name)),
        `${nameOfThread(from.thread)} → ${nameOfThread(to)}`,
      ),
    );
    fill(legend, items);
  }
  return { element, update };
}
