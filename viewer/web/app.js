// What the viewer is showing, and all the ways to change that. The views only draw it.

import { encode, hash, makeProgram, unpackProgram } from './model/program.js';
import { Run } from './model/run.js';
import { isStop, STEP_BY } from './model/steps.js';
import { Trace } from './model/trace.js';
import { ask } from './server.js';
import { recall, remember } from './storage.js';
import { t } from './words/language.js';

/**
 * @import { Program } from './model/program.js'
 * @import { Step, StepBy } from './model/steps.js'
 * @import { Session } from './session.js'
 * @import { Lesson, LessonRun, Welcome } from './server.js'
 *
 * @typedef {'lessons' | 'predict' | 'steps' | 'architecture' | 'timeline' | 'live'} ViewName
 * @typedef {{element: HTMLElement, update: () => void}} View
 */

const FIRST_PROGRAM = `console.log('start');

setTimeout(() => console.log('timer'), 0);

async function greet(name) {
  await null;
  console.log('hello', name);
}
greet('world');

Promise.resolve()
  .then(() => console.log('then'));

console.log('end');
`;

export class App {
  /** Null in a report, which has no server. @type {Welcome | null} */
  welcome = null;
  program = makeProgram({});
  /** @type {{lesson: Lesson, part: LessonRun} | null} */
  lesson = null;
  /** @type {ViewName} */
  view = 'steps';
  /** @type {Run | null} */
  run = null;
  /** An earlier run, kept to compare with. @type {Run | null} */
  kept = null;
  /** The program has been edited since it ran. */
  isStale = false;
  isBusy = false;
  /** @type {{text: string, isError: boolean} | null} */
  notice = null;
  withOwnTasks = false;
  /** In a question, which has no run: the lines to put in order. @type {string[] | null} */
  question = null;

  index = 0;
  /** @type {StepBy} */
  stepBy = 'line';
  /** @type {Session | null} */
  session = null;
  onChange = () => {};

  /** The program as it was opened. Edits are kept under a name made from it. */
  #original = '';
  #draftKey = '';

  /** @returns {Step | undefined} */
  get step() {
    return this.run?.steps[this.index];
  }

  get isEdited() {
    return this.welcome !== null && JSON.stringify(this.program) !== this.#original;
  }

  /** Opens what the address names: a lesson, a linked program, or else the user's own. */
  async openAddress() {
    const given = new URLSearchParams(location.hash.slice(1));
    const lesson = this.welcome?.lessons.find(({ id }) => id === given.get('lesson'));
    const part = lesson?.run[Number(given.get('part') ?? 1) - 1];
    const packed = given.get('program');
    this.lesson = lesson && part ? { lesson, part } : null;
    if (part) {
      this.view = 'lessons';
      return this.#open(part.program);
    }
    if (this.view === 'predict' || this.view === 'lessons') this.view = 'steps';
    const files = [{ name: 'main.js', data: encode(FIRST_PROGRAM) }];
    const linked = packed && (await unpackProgram(packed).catch(() => null));
    this.#open(linked || (this.welcome?.page ?? { files, pages: ['main.js'] }));
    if (packed && !linked) this.tell(t('error.link'), true);
  }

  /** @param {Partial<Program>} original */
  #open(original) {
    this.#original = JSON.stringify(makeProgram(original));
    this.#draftKey = `draft:${hash(this.#original)}`;
    const draft = this.welcome && recall(this.#draftKey);
    this.program = makeProgram(JSON.parse(draft ?? this.#original));
    this.run = null;
    this.notice = null;
    this.onChange();
  }

  /** Call after changing `program`. */
  didEdit() {
    this.isStale = true;
    const draft = this.isEdited ? JSON.stringify(this.program) : null;
    if (!remember(this.#draftKey, draft)) this.tell(t('error.storage'), true);
    this.onChange();
  }

  undoEdits() {
    this.program = JSON.parse(this.#original);
    this.didEdit();
  }

  /**
   * Runs the program, and then shows it.
   * @param {ViewName} [view] @param {string} [seed]
   */
  async start(view, seed = this.program.seed) {
    const { program, lesson } = this;
    const sent = JSON.stringify(program);
    await this.attempt(async () => {
      const response = await ask('/api/run', JSON.stringify({ ...program, seed }));
      const recording = await response.json();
      if (program !== this.program) return;
      const isFirst = this.run === null;
      const stays = this.view === 'architecture' || this.view === 'timeline';
      const suggested = /** @type {ViewName} */ ((isFirst && lesson?.part.view) || 'steps');
      this.view = view ?? (stays ? this.view : suggested);
      if (isFirst) this.stepBy = STEP_BY.find((by) => by === lesson?.part.step) ?? 'line';
      this.setRun(new Run(recording, this.withOwnTasks));
      this.isStale = sent !== JSON.stringify(program);
    });
  }

  /**
   * Shows a saved trace, with its program if it has one.
   * @param {any} recording
   */
  openRecording(recording) {
    if (!Trace.canRead(recording)) throw new Error(t('error.trace'));
    const run = new Run(recording, this.withOwnTasks);
    this.lesson = null;
    this.#open(run.extras.program ?? {});
    this.program = JSON.parse(this.#original);
    if (this.view !== 'architecture' && this.view !== 'timeline') this.view = 'steps';
    this.setRun(run);
  }

  /** @param {Run} run */
  setRun(run) {
    this.run = run;
    this.isStale = false;
    // Loading a page takes dozens of messages, and those of the user's first action say more.
    const skipsLoading = this.stepBy === 'message' && run.trace.marks('ACTION').length > 0;
    const first = run.steps.findIndex(({ kind }) => kind === (skipsLoading ? 'action' : 'task'));
    this.index = Math.max(0, first);
  }

  /**
   * Does something slow, and tells the user if it fails.
   * @param {() => Promise<unknown>} work
   */
  async attempt(work) {
    this.notice = null;
    this.isBusy = true;
    this.onChange();
    try {
      await work();
    } catch (error) {
      this.notice = { text: error instanceof Error ? error.message : `${error}`, isError: true };
    }
    this.isBusy = false;
    this.onChange();
  }

  /** @param {string} text */
  tell(text, isError = false) {
    this.notice = text ? { text, isError } : null;
    this.onChange();
  }

  /** @param {ViewName} view */
  show(view) {
    this.view = view;
    if (!this.notice?.isError) this.notice = null;
    if (view === 'architecture') this.stepBy = 'message';
    else if (view === 'steps' && this.stepBy === 'message') this.stepBy = 'line';
    this.onChange();
  }

  /** @param {number} index */
  goTo(index) {
    this.index = index;
    this.onChange();
  }

  /**
   * Returns whether there was a stop that way.
   * @param {1 | -1} direction
   */
  move(direction) {
    const steps = this.run?.steps ?? [];
    let index = this.index + direction;
    while (steps[index] && !isStop(steps[index], this.stepBy)) index += direction;
    if (steps[index]) this.goTo(index);
    return index in steps;
  }
}
