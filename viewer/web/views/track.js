// Draws one run's lanes on a canvas. The cost of a redraw follows the pixels, not the events.

import { h } from '../dom.js';
import { causesOf, LONG_TASK, lanesOf } from '../model/lanes.js';
import { countWhile } from '../model/trace.js';
import { formatTime, t } from '../words/language.js';
import { nameOf, nameOfThread } from '../words/names.js';

/**
 * @import { Picture, Run } from '../model/run.js'
 * @import { TraceEvent } from '../model/trace.js'
 *
 * @typedef {{from: number, to: number}} Span The time that is in view.
 */

/** The width of the lanes' names. */
export const GUTTER = 146;
const AXIS = 24;
const FILM = 58;
const FRAMES = 18;
const ROW = 21;
const LANE_GAP = 5;
const TICK_SPACING = 110;
const NARROWEST = 2;
const NARROWEST_NAMED = 30;
const REACH = 4;
const COLOURS = 'ink faint line surface sunken accent error task microtask js gui other request';

export class Track {
  canvas = h('canvas', { tabindex: 0, role: 'application', 'aria-label': t('timeline.keys') });
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
  /** @type {Map<Picture, HTMLImageElement>} */
  #images = new Map();
  /** @type {Record<string, string>} */
  #colours = {};
  #span = { from: 0, to: 1 };
  #width = 0;

  /**
   * @param {Run} run @param {() => void} redraw
   * @param {boolean} isBrief Only requests and event loops, so that two runs fit on the screen.
   */
  constructor(run, redraw, isBrief) {
    this.run = run;
    this.redraw = redraw;
    this.filmHeight = run.hasPixels && run.pictures.length > 0 ? FILM : 0;
    let top = AXIS + this.filmHeight + (run.isNode ? 0 : FRAMES);
    const lanes = lanesOf(run.trace).filter(({ thread }) => !isBrief || thread?.tasks.length !== 0);
    this.lanes = lanes.map((lane) => {
      const placed = { ...lane, top: top + LANE_GAP / 2 };
      top += lane.rows.length * ROW + LANE_GAP;
      return placed;
    });
    this.height = top;
  }

  /** @param {number} time */
  #x(time) {
    const { from, to } = this.#span;
    return GUTTER + ((time - from) / (to - from)) * (this.#width - GUTTER);
  }

  /** @param {number} x */
  timeAt(x) {
    const { from, to } = this.#span;
    return from + ((x - GUTTER) / (this.#width - GUTTER)) * (to - from);
  }

  /** @param {number} x @param {number} y @returns {TraceEvent | undefined} */
  workAt(x, y) {
    const lane = this.lanes.findLast(({ top }) => top <= y);
    const row = lane?.rows[Math.floor((y - lane.top) / ROW)] ?? [];
    const time = this.timeAt(x);
    const next = countWhile(row, (work) => work.start <= time);
    const distance = (/** @type {TraceEvent} */ { start, end }) =>
      Math.max(this.#x(start) - x, x - this.#x(end), 0);
    return row
      .slice(Math.max(0, next - 1), next + 1)
      .filter((work) => x >= GUTTER && distance(work) <= REACH)
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  /**
   * The middle of the row that shows the event, or the work around it.
   * @param {TraceEvent} event
   */
  #y(event) {
    const isRequest = event.cat === 'request';
    const lane = this.lanes.find(({ thread }) => thread === (isRequest ? null : event.thread));
    if (!lane) return 0;
    const depth = isRequest ? lane.rows.findIndex((row) => row.includes(event)) : event.depth;
    return lane.top + (Math.min(depth, lane.rows.length - 1) + 0.5) * ROW;
  }

  /** @param {Span} span @param {TraceEvent | null} selected @param {number | undefined} now */
  draw(span, selected, now) {
    const { canvas } = this;
    const context = this.#context;
    canvas.style.height = `${this.height}px`;
    this.#span = span;
    this.#width = canvas.clientWidth;
    canvas.width = this.#width * devicePixelRatio;
    canvas.height = this.height * devicePixelRatio;
    context.scale(devicePixelRatio, devicePixelRatio);
    // Only a real property resolves light-dark().
    for (const name of COLOURS.split(' ')) {
      canvas.style.color = `var(--${name})`;
      this.#colours[name] = getComputedStyle(canvas).color;
    }
    context.font = `14px ${getComputedStyle(canvas).fontFamily}`;
    context.textBaseline = 'middle';

    this.#drawAxis();
    if (this.filmHeight) this.#drawFilmstrip();
    this.#drawMarks('FRAME_PRESENTED', '▲', 'gui');
    this.#drawMarks('FRAME_DROPPED', '✕', 'error');
    for (const { rows, top } of this.lanes) {
      for (const [i, row] of rows.entries()) this.#drawRow(row, top + i * ROW);
    }
    if (now !== undefined) this.#box(this.#x(now) - 0.5, 0, 1, this.height, 'accent');
    if (selected && this.#y(selected)) this.#drawSelection(selected);
    this.#drawNames();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   * @param {string} colour
   */
  #box(x, y, width, height, colour) {
    this.#context.fillStyle = this.#colours[colour] ?? this.#colours.other;
    this.#context.fillRect(x, y, width, height);
  }

  /** @param {string} text @param {number} x @param {number} y @param {string} colour */
  #text(text, x, y, colour, room = Infinity) {
    const context = this.#context;
    const width = room === Infinity ? 0 : context.measureText(text).width;
    const fitting = Math.floor((text.length * room) / width) - 2;
    context.fillStyle = this.#colours[colour];
    context.fillText(width > room ? `${text.slice(0, Math.max(1, fitting))}…` : text, x, y);
  }

  #drawAxis() {
    const { from, to } = this.#span;
    const least = this.timeAt(GUTTER + TICK_SPACING) - from;
    const power = 10 ** Math.floor(Math.log10(least));
    const tick = Math.max(1, power * ([1, 2, 5].find((times) => times * power >= least) ?? 10));
    for (let time = Math.ceil(from / tick) * tick; time < to; time += tick) {
      this.#box(this.#x(time), 0, 1, this.height, 'sunken');
      this.#text(`${Number((time / 1000).toFixed(3))} ms`, this.#x(time) + 4, AXIS / 2, 'faint');
    }
  }

  /** Each cell shows the screen as it was at the cell's left edge, or as it first became. */
  #drawFilmstrip() {
    const { pictures } = this.run;
    const height = FILM - 6;
    const width = (height * 4) / 3;
    let x = Math.max(GUTTER, this.#x(pictures[0].time));
    for (; x < Math.min(this.#width, this.#x(this.run.trace.end) + width + 3); x += width + 3) {
      const picture = this.run.pictureAt(this.timeAt(x + 0.5)) ?? pictures[0];
      const image =
        this.#images.get(picture) ?? h('img', { src: picture.url, onload: this.redraw });
      this.#images.set(picture, image);
      this.#box(x - 1, AXIS + 1, width + 2, height + 2, 'line');
      if (image.naturalWidth) this.#context.drawImage(image, x, AXIS + 2, width, height);
    }
  }

  /** @param {string} kind @param {string} sign @param {string} colour */
  #drawMarks(kind, sign, colour) {
    const marks = this.run.trace.marks(kind);
    for (let x = GUTTER - 8; ; ) {
      const after = this.timeAt(x + 8);
      const mark = marks[countWhile(marks, ({ start }) => start < after)];
      x = mark ? this.#x(mark.start) : Infinity;
      if (x > this.#width) return;
      this.#text(sign, x - 5, AXIS + this.filmHeight + FRAMES / 2, colour);
    }
  }

  /** @param {TraceEvent[]} row @param {number} top */
  #drawRow(row, top) {
    let i = countWhile(row, (work) => work.end < this.#span.from);
    while (i < row.length && row[i].start <= this.#span.to) {
      const work = row[i];
      const left = Math.max(this.#x(work.start), GUTTER);
      const right = Math.max(Math.min(this.#x(work.end), this.#width), left + NARROWEST);
      const width = right - left;
      this.#box(left, top, width > 2 * NARROWEST ? width - 1 : width, ROW - 1, work.cat);
      const isLong = work.cat === 'task' && work.end - work.start >= LONG_TASK;
      if (isLong) this.#box(left, top, width, ROW - 1, 'error');
      if (width > NARROWEST_NAMED) {
        const name = isLong
          ? `⚠ ${t('longTask')} ${formatTime(work.end - work.start)}: ${nameOf(work)}`
          : nameOf(work);
        this.#text(name, left + 4, top + ROW / 2, 'surface', width - 8);
      }
      // What ends within the pixels just drawn could not be seen.
      const drawnUntil = this.timeAt(right);
      i = countWhile(row, (later) => later.end <= drawnUntil, i + 1);
    }
  }

  /** @param {TraceEvent} selected */
  #drawSelection(selected) {
    const context = this.#context;
    // A canvas draws a path with far-off ends slowly, or not at all.
    const x = (/** @type {number} */ time) => Math.min(Math.max(this.#x(time), -1e4), 1e4);
    context.strokeStyle = context.fillStyle = this.#colours.ink;
    context.lineWidth = 1.5;
    for (const { moment, next } of causesOf(this.run.trace, selected)) {
      const [x1, y1] = [x(moment.start), this.#y(moment.parent ?? moment)];
      const [x2, y2] = [x(next.start), this.#y(next)];
      if (!y1 || !y2) continue;
      context.stroke(new Path2D(`M${x1} ${y1}L${x2} ${y2}`));
      context.save();
      context.translate(x2, y2);
      context.rotate(Math.atan2(y2 - y1, x2 - x1));
      context.fill(new Path2D('M0 0l-9-4v8z'));
      context.restore();
    }
    if (selected.cat === 'task') {
      const waited = `M${x(this.run.trace.readyAt(selected))} ${this.#y(selected) - ROW / 2 - 1}`;
      context.setLineDash([3, 3]);
      context.stroke(new Path2D(`${waited}H${x(selected.start)}`));
      context.setLineDash([]);
    }
    context.lineWidth = 2;
    const width = Math.max(x(selected.end) - x(selected.start), NARROWEST);
    context.strokeRect(x(selected.start) - 1, this.#y(selected) - ROW / 2 - 1, width + 2, ROW + 1);
  }

  #drawNames() {
    this.#box(0, 0, GUTTER, this.height, 'surface');
    if (this.filmHeight) this.#text(t('panel.page'), 8, AXIS + FILM / 2, 'ink');
    if (!this.run.isNode)
      this.#text(t('timeline.frames'), 8, AXIS + this.filmHeight + FRAMES / 2, 'ink');
    const renderers = new Set([...this.run.loops.keys()].map(({ pid }) => pid));
    for (const { thread, top } of this.lanes) {
      const pid = renderers.size > 1 && thread?.role === 'renderer' ? ` ${thread.pid}` : '';
      const name = thread ? nameOfThread(thread) + pid : t('timeline.requests');
      this.#box(0, top - LANE_GAP / 2 - 1, this.#width, 1, 'line');
      this.#text(name, 8, top + ROW / 2, 'ink', GUTTER - 10);
    }
  }
}
