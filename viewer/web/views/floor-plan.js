// Where each process and thread stands in the architecture view. Work flows from left to right:
// in from the user and the network, through the renderer, out to the screen.

/**
 * @import { Step } from '../model/steps.js'
 * @import { Thread, Trace } from '../model/trace.js'
 *
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{box: Box, role: string, pid: number, isGone: boolean}} ProcessBox
 * @typedef {{box: Box, name: string, threads: Thread[]}} ThreadBox Threads of one kind share a box.
 */

export const WIDTH = 780;
export const HEIGHT = 440;

/** @param {number} x @param {number} y @param {number} width @param {number} height */
const box = (x, y, width, height) => ({ x, y, width, height });

export const SCREEN = box(660, 92, 104, 78);

/** @type {Record<string, {box: Box, threads: Record<string, Box>}>} */
const PLACES = {
  browser: {
    box: box(2, 2, 132, 142),
    threads: { ui: box(14, 38, 108, 42), storage: box(14, 92, 108, 40) },
  },
  network: { box: box(2, 346, 132, 92), threads: { io: box(14, 384, 108, 42) } },
  renderer: {
    box: box(170, 2, 442, 436),
    threads: {
      compositor: box(182, 38, 418, 42),
      raster: box(500, 122, 100, 36),
      'event-trigger': box(182, 170, 124, 50),
      timer: box(182, 252, 124, 50),
      http: box(182, 384, 124, 42),
      main: box(348, 170, 252, 184),
      worker: box(440, 394, 160, 34),
    },
  },
  gpu: { box: box(646, 2, 132, 180), threads: { display: box(658, 38, 108, 42) } },
  plugin: { box: box(646, 200, 132, 84), threads: { main: box(658, 234, 108, 40) } },
};
// The renderers of other tabs are closed boxes.
const OTHER_RENDERERS = [box(646, 394, 132, 44), box(646, 344, 132, 44), box(646, 294, 132, 44)];

/** @param {Trace} trace @param {Step} step */
export function floorPlan(trace, step) {
  const now = step.event.start;
  const goneMarks = trace.marks('PROCESS_GONE').filter((mark) => mark.start <= now);
  const gone = new Set(goneMarks.map((mark) => mark.id));
  const all = [...Map.groupBy(trace.threads, (thread) => thread.pid).values()];
  /** @type {{processes: ProcessBox[], threads: ThreadBox[], boxes: Map<Thread, Box>}} */
  const plan = { processes: [], threads: [], boxes: new Map() };
  /** @param {Thread[]} threads @param {Box} box */
  const place = (threads, box) => {
    const [{ role, pid }] = threads;
    plan.processes.push({ box, role, pid, isGone: gone.has(pid) });
    for (const thread of threads) plan.boxes.set(thread, box);
  };
  /** @param {Thread[]} threads */
  const hasStarted = (threads) => threads.some(({ events }) => events[0]?.start <= now);

  /** @param {Thread[]} threads */
  const hasPage = (threads) => threads.some(({ tasks }) => tasks.length > 0);

  const inFocus = step.event.thread.role === 'renderer' ? step.event.thread.pid : step.thread.pid;
  for (const [role, places] of Object.entries(PLACES)) {
    const ofRole = all.filter(
      (threads) => threads[0].role === role && (role !== 'renderer' || hasPage(threads)),
    );
    const shown =
      ofRole.find(([thread]) => thread.pid === inFocus) ?? ofRole.findLast(hasStarted) ?? ofRole[0];
    if (!shown) continue;
    place(shown, places.box);
    for (const [name, box] of Object.entries(places.threads)) {
      const threads = shown.filter(
        (thread) => role === 'plugin' || thread.name.split(/-\d/)[0] === name,
      );
      if (threads.length === 0 || gone.has(shown[0].pid)) continue;
      plan.threads.push({ box, name, threads });
      for (const thread of threads) plan.boxes.set(thread, box);
    }
    if (role !== 'renderer') continue;
    const others = ofRole.filter((threads) => threads !== shown && hasStarted(threads));
    for (const [i, threads] of others.slice(-OTHER_RENDERERS.length).entries()) {
      place(threads, OTHER_RENDERERS[i]);
    }
  }
  return plan;
}

/**
 * The shortest line from one box to another, moved a little to one side, so that a message and its
 * answer do not cover each other.
 * @param {Box} from @param {Box} to
 */
export function lineBetween(from, to) {
  const APART = 11;
  /** @param {number} a @param {number} aSize @param {number} b @param {number} bSize */
  const ends = (a, aSize, b, bSize) => {
    const [low, high] = [Math.max(a, b), Math.min(a + aSize, b + bSize)];
    if (low > high) return a < b ? [high, low] : [low, high];
    // Off centre, which keeps the line from the compositor to main clear of the raster threads.
    const shared = low + Math.min((high - low) / 2, 60);
    return [shared, shared];
  };
  const [x1, x2] = ends(from.x, from.width, to.x, to.width);
  const [y1, y2] = ends(from.y, from.height, to.y, to.height);
  const length = Math.hypot(x2 - x1, y2 - y1);
  const [dx, dy] = [((y2 - y1) / length) * APART, ((x1 - x2) / length) * APART];
  return [x1 + dx, y1 + dy, x2 + dx, y2 + dy];
}
