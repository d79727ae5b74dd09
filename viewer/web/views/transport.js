// The bar along the bottom: why this step happens, and the controls that move through the run.

import { fill, h, icon, iconButton, select } from '../dom.js';
import { isStop, STEP_BY } from '../model/steps.js';
import { countWhile } from '../model/trace.js';
import { why } from '../model/why.js';
import { formatTime, t } from '../words/language.js';

/**
 * @import { App, View } from '../app.js'
 * @import { Icon } from '../dom.js'
 * @import { Run } from '../model/run.js'
 * @import { StepBy, StepKind } from '../model/steps.js'
 */

const MS_PER_STEP = 1200;
const SPEEDS = [0.5, 1, 2, 4, 16];

/**
 * The shape, which also gives the colour, of each kind of step.
 * @type {Partial<Record<StepKind, Icon>>}
 */
const SHAPES = {
  task: 'task',
  arrive: 'task',
  microtask: 'microtask',
  gui: 'animation',
  present: 'animation',
  error: 'error',
  gone: 'error',
  message: 'message',
  action: 'message',
  end: 'check',
};

class Transport {
  #timer = 0;
  #speed = 1;
  /** The indices of the steps at which the chosen way of stepping stops. @type {number[]} */
  #stops = [];
  /** @type {[Run | null, StepBy] | []} */
  #stopsAreFor = [];

  #badge = h('span');
  #sentence = h('p', { id: 'why' });
  #stale = h('small', { id: 'stale' }, t('stale'));
  #position = h('span', { id: 'position' });
  #scrubber = h('input', {
    id: 'scrubber',
    type: 'range',
    min: 0,
    'aria-label': t('scrubber'),
    oninput: (event) => this.#jump(event.target.valueAsNumber),
  });
  #play = iconButton('play', t('play'), { id: 'play', onclick: () => this.#togglePlay() });

  /** @param {App} app @param {AbortSignal} signal */
  constructor(app, signal) {
    this.app = app;
    this.by = select(
      STEP_BY.map((by) => [by, t(`by.${by}`)]),
      { id: 'step-by' },
      (by) => this.#stepBy(/** @type {StepBy} */ (by)),
    );
    const speed = select(
      SPEEDS.map((times) => [`${times}`, `${times}×`]),
      { id: 'speed', 'aria-label': t('speed'), value: 1 },
      (times) => {
        this.#speed = Number(times);
      },
    );
    const next = { id: 'next', class: 'primary', title: '→', onclick: () => this.#move(1) };
    this.element = h(
      'footer',
      {},
      h('div', { class: 'why', 'aria-live': 'polite' }, this.#badge, this.#sentence, this.#stale),
      h(
        'div',
        { class: 'controls' },
        iconButton('first', t('first'), { id: 'first', onclick: () => this.#jump(0) }),
        h(
          'button',
          { id: 'back', title: '←', onclick: () => this.#move(-1) },
          icon('back'),
          t('back'),
        ),
        h('button', next, t('next'), icon('next')),
        iconButton('last', t('last'), { id: 'last', onclick: () => this.#jump(-1) }),
        h('label', {}, t('stepBy'), this.by),
        [this.#play, speed, this.#scrubber, this.#position],
      ),
    );
    addEventListener('keydown', (event) => this.#onKey(event), { signal });
    signal.addEventListener('abort', () => this.#pause());
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (this.element.hidden || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.closest('input, select, textarea, [contenteditable]')) return;
    // Space presses a button, except those that only move, where it is more use as play.
    if (event.key === ' ' && target.closest('button:not(#next, #back), summary')) return;
    const by = STEP_BY[Number(event.key) - 1];
    // A presenter's remote sends PageDown and PageUp.
    if (event.key === 'ArrowRight' || event.key === 'PageDown') this.#move(1);
    else if (event.key === 'ArrowLeft' || event.key === 'PageUp') this.#move(-1);
    else if (event.key === 'Home') this.#jump(0);
    else if (event.key === 'End') this.#jump(-1);
    else if (event.key === ' ') this.#togglePlay();
    else if (by) this.#stepBy(by);
    else return;
    event.preventDefault();
  }

  /** @param {StepBy} by */
  #stepBy(by) {
    this.app.stepBy = by;
    this.app.onChange();
  }

  /** @param {1 | -1} direction */
  #move(direction) {
    this.#pause();
    this.app.move(direction);
  }

  /** @param {number} stop Counts from the end if negative. */
  #jump(stop) {
    this.#pause();
    this.app.goTo(this.#stops.at(stop) ?? 0);
  }

  #togglePlay() {
    if (this.#timer) return this.#pause();
    const advance = () => {
      this.#timer = setTimeout(advance, MS_PER_STEP / this.#speed);
      if (!this.app.move(1)) this.#pause();
    };
    if (this.app.index === this.#stops.at(-1)) this.app.index = -1;
    advance();
    this.#drawPlay();
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#drawPlay();
  }

  #drawPlay() {
    fill(this.#play, icon(this.#timer ? 'pause' : 'play'));
    this.#play.ariaLabel = this.#play.title = t(this.#timer ? 'pause' : 'play');
  }

  update() {
    const { run, step, stepBy, index, view } = this.app;
    this.element.hidden = !step || !['steps', 'architecture', 'timeline'].includes(view);
    if (this.element.hidden || run !== this.#stopsAreFor[0]) this.#pause();
    if (!run || !step) return;
    if (run !== this.#stopsAreFor[0] || stepBy !== this.#stopsAreFor[1]) {
      this.#stopsAreFor = [run, stepBy];
      this.#stops = [...run.steps.keys()].filter((i) => isStop(run.steps[i], stepBy));
    }
    const passed = countWhile(this.#stops, (stop) => stop <= index);
    this.#stale.hidden = !this.app.isStale;
    this.by.value = stepBy;
    this.#scrubber.max = `${this.#stops.length - 1}`;
    this.#scrubber.value = `${passed - 1}`;
    const shape = SHAPES[step.kind] ?? 'code';
    this.#badge.className = `badge ${shape}`;
    fill(this.#badge, icon(shape), t(`kind.${step.kind}`));
    this.#sentence.textContent = why(run, step);
    this.#position.textContent = `${passed} / ${this.#stops.length} · ${formatTime(step.event.start)}`;
  }
}

/** @param {App} app @param {AbortSignal} signal @returns {View} */
export function transportView(app, signal) {
  return new Transport(app, signal);
}
