// The timeline: zooming, panning and selecting, on one run or on two that share their axis.

import { fill, h, iconButton } from '../dom.js';
import { outermost } from '../model/lanes.js';
import { countWhile } from '../model/trace.js';
import { formatTime, t } from '../words/language.js';
import { nameOf } from '../words/names.js';
import { comparison, settingsOf, workDetails } from './details.js';
import { GUTTER, Track } from './track.js';

/**
 * @import { App, View } from '../app.js'
 * @import { Run } from '../model/run.js'
 * @import { Step } from '../model/steps.js'
 * @import { TraceEvent } from '../model/trace.js'
 */

// In microseconds.
const SHORTEST_SPAN = 10;
// For the last frame of the filmstrip.
const ROOM_AT_END = 1.09;
const ZOOM = 1.6;
const WHEEL_PER_DOUBLING = 250;
const CLICK_SLACK = 4;

class Timeline {
  /** @type {Track[]} */
  #tracks = [];
  #span = { from: 0, to: 1 };
  /** @type {{run: Run, work: TraceEvent} | null} */
  #selected = null;
  /** @type {Step | undefined} */
  #step;
  #frame = 0;
  #scroller = h('div', { class: 'tracks' });
  #side = h('aside', { id: 'details', class: 'panel', tabindex: 0 });

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    const keep = () => {
      app.kept = app.kept ? null : app.run;
      app.tell(app.kept ? t('timeline.kept') : '');
    };
    this.keep = h('button', { id: 'keep', onclick: keep });
    const bar = h(
      'div',
      { class: 'toolbar' },
      iconButton('plus', t('timeline.zoomIn'), {
        id: 'zoom-in',
        onclick: () => this.#zoom(1 / ZOOM),
      }),
      iconButton('minus', t('timeline.zoomOut'), {
        id: 'zoom-out',
        onclick: () => this.#zoom(ZOOM),
      }),
      h(
        'button',
        { id: 'zoom-all', class: 'plain', onclick: () => this.#showAll() },
        t('timeline.all'),
      ),
      h('span', { class: 'gap hint' }, t('timeline.hint')),
      this.keep,
    );
    const lanes = h('section', { class: 'panel' }, this.#scroller, bar);
    this.element = h('div', { id: 'timeline-view' }, lanes, this.#side);
    new ResizeObserver(() => this.#redraw()).observe(this.#scroller);
  }

  update() {
    const { run, kept, step } = this.app;
    this.keep.textContent = t(kept ? 'timeline.drop' : 'timeline.keep');
    this.keep.disabled = !run && !kept;
    const runs = [...new Set([run, kept])].filter((one) => one !== null);
    if (runs.length !== this.#tracks.length || runs.some((one, i) => one !== this.#tracks[i].run)) {
      this.#tracks = runs.map((one) => this.#makeTrack(one, runs.length > 1));
      this.#selected = null;
      fill(
        this.#scroller,
        this.#tracks.flatMap((track) => [
          runs.length > 1 &&
            h(
              'h3',
              {},
              t(track.run === run ? 'timeline.thisRun' : 'timeline.keptRun'),
              settingsOf(track.run),
            ),
          track.canvas,
        ]),
      );
      this.#showAll();
    }
    if (runs.length === 0) fill(this.#scroller, h('p', { class: 'empty' }, t('pressRun')));
    if (run && step && step !== this.#step) {
      const work = outermost(step.event);
      this.#selected = work.isWork ? { run, work } : null;
      this.#reveal(step.event.start);
    }
    this.#step = step;
    fill(
      this.#side,
      run && kept && run !== kept && comparison(run, kept),
      this.#selected
        ? workDetails(this.#selected, (work) => this.#select(this.#selected?.run, work))
        : h('p', { class: 'empty' }, t('timeline.select')),
    );
    this.#redraw();
  }

  /** @param {Run | undefined} run @param {TraceEvent} work */
  #select(run, work) {
    const { app } = this;
    if (!run) return;
    this.#selected = { run, work };
    this.#reveal(work.start, work.end);
    // The other views follow, to the step at which this work begins.
    const index = run === app.run ? run.steps.findIndex(({ event }) => event === work) : -1;
    if (index >= 0) app.index = index;
    this.#step = app.step;
    app.onChange();
  }

  /** @param {Run} run @param {boolean} isOneOfTwo */
  #makeTrack(run, isOneOfTwo) {
    const track = new Track(run, () => this.#redraw(), isOneOfTwo);
    const { canvas } = track;
    let dragged = 0;
    canvas.onpointerdown = (event) => {
      dragged = 0;
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) {
        dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
        this.#scroller.scrollTop -= event.movementY;
        return this.#pan(-event.movementX / (canvas.clientWidth - GUTTER));
      }
      const work = track.workAt(event.offsetX, event.offsetY);
      canvas.title = work ? `${nameOf(work)} · ${formatTime(work.end - work.start)}` : '';
    };
    canvas.onclick = (event) => {
      const work = track.workAt(event.offsetX, event.offsetY);
      if (work && dragged < CLICK_SLACK) this.#select(run, work);
    };
    canvas.ondblclick = () => this.#showSelected();
    canvas.onwheel = (event) => {
      if (event.offsetX < GUTTER) return;
      event.preventDefault();
      this.#pan(event.deltaX / canvas.clientWidth);
      this.#zoom(2 ** (event.deltaY / WHEEL_PER_DOUBLING), track.timeAt(event.offsetX));
    };
    canvas.onkeydown = (event) => this.#onKey(event, track);
    return track;
  }

  /** @param {KeyboardEvent} event @param {Track} track */
  #onKey(event, track) {
    /** @type {Record<string, () => void>} */
    const keys = {
      w: () => this.#zoom(1 / ZOOM),
      s: () => this.#zoom(ZOOM),
      a: () => this.#pan(-0.2),
      d: () => this.#pan(0.2),
      f: () => this.#showSelected(),
      ArrowUp: () => this.#changeLane(track, -1),
      ArrowDown: () => this.#changeLane(track, 1),
    };
    if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key]();
  }

  /** @param {Track} track @param {1 | -1} direction */
  #changeLane({ lanes, run }, direction) {
    const work = this.#selected && outermost(this.#selected.work);
    const at = lanes.findIndex(({ rows }) => rows.some((row) => work && row.includes(work)));
    const row = lanes[at + direction]?.rows[0];
    if (!row) return;
    const index = countWhile(row, ({ end }) => end < (work?.start ?? 0));
    this.#select(run, row[Math.min(index, row.length - 1)]);
  }

  get #end() {
    return Math.max(SHORTEST_SPAN, ...this.#tracks.map(({ run }) => run.trace.end)) * ROOM_AT_END;
  }

  /** @param {number} from @param {number} length */
  #show(from, length) {
    const kept = Math.min(Math.max(length, SHORTEST_SPAN), this.#end);
    const start = Math.min(Math.max(from, 0), this.#end - kept);
    this.#span = { from: start, to: start + kept };
    this.#redraw();
  }

  #showAll() {
    this.#show(0, Infinity);
  }

  #showSelected() {
    const work = this.#selected?.work;
    if (!work) return;
    const length = Math.max(work.end - work.start, SHORTEST_SPAN);
    this.#show(work.start - length / 2, length * 2);
  }

  /** @param {number} start */
  #reveal(start, end = start) {
    const { from, to } = this.#span;
    if (end < from || start > to) this.#show(start - (to - from) / 3, to - from);
  }

  /** @param {number} factor @param {number} [fixed] The time that stays where it is. */
  #zoom(factor, fixed) {
    const { from, to } = this.#span;
    const selected = this.#selected?.work.start ?? -1;
    const centre = fixed ?? (selected >= from && selected <= to ? selected : (from + to) / 2);
    const length = Math.max((to - from) * factor, SHORTEST_SPAN);
    this.#show(centre - ((centre - from) * length) / (to - from), length);
  }

  /** @param {number} share Of what is in view. */
  #pan(share) {
    const { from, to } = this.#span;
    this.#show(from + (to - from) * share, to - from);
  }

  #redraw() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.element.hidden || !this.element.isConnected) return;
      for (const track of this.#tracks) {
        const selected = this.#selected?.run === track.run ? this.#selected.work : null;
        const now = track.run === this.app.run ? this.app.step?.event.start : undefined;
        track.draw(this.#span, selected, now);
        track.canvas.ariaDescription = `${formatTime(this.#span.from)} – ${formatTime(this.#span.to)}`;
      }
    });
  }
}

/** @param {App} app @returns {View} */
export function timelineView(app) {
  return new Timeline(app);
}
