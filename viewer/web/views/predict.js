// Predict, then see: the student orders the output, and is taken to where the guess went wrong.

import { fill, h, icon } from '../dom.js';
import { hash } from '../model/program.js';
import { ask } from '../server.js';
import { t } from '../words/language.js';
import { prose } from './lessons.js';
import { download } from './sharing.js';

/**
 * @import { App, View } from '../app.js'
 * @import { Run } from '../model/run.js'
 * @import { Outcome } from '../server.js'
 */

const MAX_LINES = 30;

/** @param {Run} run */
function outputOf(run) {
  return run.output.map((step) => step.event.detail);
}

/**
 * In an order that depends on the texts alone, and so gives nothing away.
 * @param {Run} run
 */
export function shuffledOutput(run) {
  return outputOf(run).sort((a, b) => hash(a) - hash(b));
}

/**
 * How many lines agree before the first that does not.
 * @param {string[]} a @param {string[]} b
 */
function agreement(a, b) {
  const first = a.findIndex((line, i) => line !== b[i]);
  return first < 0 ? a.length : first;
}

/**
 * A console call that prints several lines is one thing to put in order.
 * @param {string[]} output
 */
function splitLines(output) {
  return output.flatMap((text) => text.split('\n'));
}

class Predict {
  element = h('article', { id: 'predict-view', class: 'panel reading' });
  /** @type {string[]} */
  #lines = [];
  /** Indices into the lines. @type {number[]} */
  #guess = [];
  /** Every order that was found, once the guess has been checked. @type {Outcome[] | null} */
  #outcomes = null;
  #askedAbout = '';

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  get #guessed() {
    return splitLines(this.#guess.map((i) => this.#lines[i]));
  }

  update() {
    const { run, question, lesson } = this.app;
    // Playing another order of the same program keeps the guess.
    const subject = JSON.stringify({ ...run?.extras.program, seed: '' });
    if (subject !== this.#askedAbout) {
      this.#askedAbout = subject;
      this.#lines = question ?? (run ? shuffledOutput(run) : []);
      this.#guess = [];
      this.#outcomes = null;
    }
    const count = this.#lines.length;
    const heading = h('div', { class: 'heading' }, h('h2', {}, t('predict.title')));
    if (count < 2 || count > MAX_LINES) {
      return fill(this.element, heading, h('p', {}, t('predict.unfit', { count, max: MAX_LINES })));
    }
    fill(
      this.element,
      heading,
      lesson && !this.app.isEdited && !this.#outcomes && prose(lesson.part.question),
      this.#outcomes ? this.#verdict(this.#outcomes) : this.#board(),
    );
  }

  /** @param {number[]} guess */
  #setGuess(guess) {
    this.#guess = guess;
    this.#outcomes = null;
    this.update();
    /** @type {HTMLElement | null} */ (this.element.querySelector('#pool button, #check'))?.focus();
  }

  #board() {
    const guess = this.#guess;
    const left = [...this.#lines.keys()].filter((i) => !guess.includes(i));
    /** @param {number} i @param {number[]} then */
    const line = (i, then) =>
      h(
        'li',
        {},
        h('button', { class: 'line', onclick: () => this.#setGuess(then) }, this.#lines[i]),
      );
    const isQuestion = this.app.question !== null;
    const onclick = () =>
      isQuestion ? download('answer.txt', `${this.#guessed.join('\n')}\n`) : this.#check();
    return [
      h(
        'div',
        { class: 'board' },
        h('h3', {}, t('predict.pool')),
        h('h3', {}, t('predict.yours')),
        h(
          'ul',
          { id: 'pool' },
          left.map((i) => line(i, [...guess, i])),
        ),
        h(
          'ol',
          { id: 'guess' },
          guess.map((i) =>
            line(
              i,
              guess.filter((other) => other !== i),
            ),
          ),
        ),
      ),
      h(
        'button',
        { id: 'check', class: 'primary', disabled: left.length > 0 || this.app.isBusy, onclick },
        t(isQuestion ? 'predict.save' : 'predict.check'),
      ),
    ];
  }

  async #check() {
    const { app } = this;
    const { run } = app;
    if (!run) return;
    const program = run.extras.program;
    const seen = { output: splitLines(outputOf(run)), seed: program?.seed || '0', count: 1 };
    /** @type {Outcome[]} */
    let others = [];
    await app.attempt(async () => {
      if (!app.welcome) return;
      const found = await (await ask('/api/explore', JSON.stringify(program))).json();
      // An output whose lines differ, as when it prints a time, is no order of these lines.
      const contents = (/** @type {Outcome} */ { output }) => output.toSorted().join('\n');
      others = found.outcomes.filter(
        (/** @type {Outcome} */ other) =>
          contents(other) === contents(seen) &&
          agreement(other.output, seen.output) < seen.output.length,
      );
    });
    this.#outcomes = [seen, ...others];
    this.update();
    document.getElementById('see')?.focus();
  }

  /** @param {Outcome[]} outcomes */
  #verdict(outcomes) {
    const guessed = this.#guessed;
    const scores = outcomes.map(({ output }) => agreement(guessed, output));
    const agreed = Math.max(...scores);
    const nearest = outcomes[scores.indexOf(agreed)];
    const isRight = agreed === guessed.length;
    /** @param {string[]} lines @param {boolean} isGuess */
    const column = (lines, isGuess) => {
      const items = lines.map((text, i) => {
        const state = !isGuess || i > agreed ? '' : i < agreed ? 'right' : 'wrong';
        const sign = state && icon(state === 'right' ? 'check' : 'close');
        return h('li', {}, h('span', { class: `line ${state}` }, text, sign));
      });
      return h('ol', {}, items);
    };
    const orders = outcomes.map((outcome, i) => {
      const play = { id: `play-order-${i + 1}`, class: 'chip', onclick: () => this.#play(outcome) };
      const title = outcomes.length > 1 ? t('predict.order', { number: i + 1 }) : t('predict.real');
      const button = outcomes.length > 1 && h('button', play, icon('play'), t('play'));
      return h('div', {}, h('h3', {}, title, button), column(outcome.output, false));
    });
    const verdict = isRight
      ? t('predict.right')
      : t('predict.wrong', {
          number: agreed + 1,
          real: nearest.output[agreed],
          guess: guessed[agreed],
        });
    const see = () => this.#play(nearest, isRight ? undefined : agreed);
    return [
      h('p', { id: 'verdict', class: isRight ? 'right' : 'wrong', role: 'status' }, verdict),
      outcomes.length > 1 && h('p', { id: 'race' }, t('predict.race', { count: outcomes.length })),
      h(
        'div',
        { class: 'actions' },
        h(
          'button',
          { id: 'see', class: 'primary', onclick: see },
          t(isRight ? 'predict.see' : 'predict.seeWrong'),
        ),
        h('button', { id: 'again', onclick: () => this.#setGuess([]) }, t('predict.again')),
      ),
      h(
        'div',
        { class: 'orders' },
        h('div', {}, h('h3', {}, t('predict.yours')), column(guessed, true)),
        orders,
      ),
    ];
  }

  /** @param {Outcome} outcome @param {number} [line] The line of output to go to. */
  async #play(outcome, line) {
    const { app } = this;
    const seed = `${outcome.seed}`;
    if (seed !== (app.run?.extras.program?.seed || '0')) await app.start('predict', seed);
    if (!app.run || app.notice) return;
    app.setRun(app.run);
    if (line !== undefined) app.index = stepThatLedTo(app.run, line);
    app.show('steps');
    document.getElementById('next')?.focus();
  }
}

/**
 * The step at which the loop chose the code that prints a line: its sentence gives the reason. If
 * that code had printed already, the choice was the program's, and this is the printing itself.
 * @param {Run} run @param {number} line
 */
function stepThatLedTo(run, line) {
  const printing = run.output.flatMap((step) => step.event.detail.split('\n').map(() => step))[
    line
  ];
  const index = run.steps.indexOf(printing);
  const start = run.steps.findLastIndex(
    ({ kind, thread }, i) =>
      i < index &&
      thread === printing.thread &&
      ['task', 'microtask', 'callback', 'print'].includes(kind),
  );
  return line === 0 || start < 0 || run.steps[start].kind === 'print' ? index : start;
}

/** @param {App} app @returns {View} */
export function predictView(app) {
  return new Predict(app);
}
