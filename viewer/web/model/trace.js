// Reads the JSON trace (docs/trace.md) into threads of nested events. Times are in microseconds
// from the start of navigation.

const FORMAT = 1;

/**
 * @typedef {object} TraceEvent A stretch of work, or something that happened at one moment.
 * @property {boolean} isWork
 * @property {string} cat
 * @property {string} name For a mark, its kind.
 * @property {string} label A mark's own name.
 * @property {string} detail
 * @property {number} start
 * @property {number} end
 * @property {number} other The second time of a mark, or when a timer is due.
 * @property {number} id
 * @property {number} count
 * @property {Thread} thread
 * @property {TraceEvent | null} parent
 * @property {number} depth
 * @property {number} order Its place among the events of its thread.
 * @property {number} after The place of the first later event that is not part of it.
 *
 * @typedef {object} Thread
 * @property {string} name
 * @property {string} role Of its process: browser, renderer, network, gpu or plugin.
 * @property {number} pid
 * @property {TraceEvent[]} events Each piece of work is followed by its parts.
 * @property {TraceEvent[]} tasks
 *
 * @typedef {Partial<Record<'work' | 'post' | 'schedule' | 'enqueue' | 'drop', TraceEvent>>} Links
 *
 * @typedef {object} Hop Work on its way from one thread to another.
 * @property {TraceEvent} from
 * @property {Thread} to
 *
 * @typedef {object} RawEvent
 * @property {string} ph
 * @property {string} cat
 * @property {string} name
 * @property {number} pid
 * @property {number} tid
 * @property {number} ts
 * @property {number} [dur]
 * @property {{name?: string, detail?: string, id?: number, count?: number, depth?: number,
 *   other_ts?: number}} [args]
 *
 * @typedef {{traceEvents: RawEvent[], otherData?: {format?: number}}} TraceFile
 */

// More than any real route has. It ends the walk where work keeps posting itself.
const MAX_HOPS = 8;

export class Trace {
  /** @type {Thread[]} */
  threads = [];
  end = 0;
  /** @type {Map<number, Links>} */
  #links = new Map();
  /** @type {Map<string, TraceEvent[]>} */
  #marks = new Map();

  /** @param {TraceFile} file */
  constructor(file) {
    const origin = file.traceEvents.find((raw) => raw.name === 'NAVIGATION_START')?.ts ?? 0;
    /** @type {Map<number, string>} */
    const roles = new Map();
    /** @type {Map<string, Thread>} */
    const threads = new Map();
    for (const raw of file.traceEvents) {
      const key = `${raw.pid} ${raw.tid}`;
      if (raw.ph === 'M') {
        const name = String(raw.args?.name);
        if (raw.name === 'process_name') roles.set(raw.pid, name.split(' ')[0]);
        if (raw.name !== 'thread_name') continue;
        const role = roles.get(raw.pid) ?? '';
        threads.set(key, { name, role, pid: raw.pid, events: [], tasks: [] });
      } else if (raw.ph === 'X' || raw.ph === 'i') {
        const thread = threads.get(key);
        if (thread) this.#add(raw, thread, origin);
      }
    }
    this.threads = [...threads.values()];
    for (const marks of this.#marks.values()) marks.sort((a, b) => a.start - b.start);
  }

  /** @param {any} file @returns {file is TraceFile} */
  static canRead(file) {
    return Array.isArray(file?.traceEvents) && file.otherData?.format === FORMAT;
  }

  /** @param {RawEvent} raw @param {Thread} thread @param {number} origin */
  #add(raw, thread, origin) {
    const args = raw.args ?? {};
    const start = raw.ts - origin;
    const order = thread.events.length;
    let parent = thread.events.at(-1) ?? null;
    while (parent && !(parent.isWork && (start < parent.end || parent.depth < (args.depth ?? 0)))) {
      parent = parent.parent;
    }
    for (let outer = parent; outer; outer = outer.parent) outer.after = order + 1;
    /** @type {TraceEvent} */
    const event = {
      isWork: raw.ph === 'X',
      cat: raw.cat,
      name: raw.name,
      label: args.name ?? '',
      detail: args.detail ?? '',
      start,
      end: start + (raw.dur ?? 0),
      other: (args.other_ts ?? raw.ts) - origin,
      id: args.id ?? 0,
      count: args.count ?? 0,
      thread,
      parent,
      depth: parent ? parent.depth + 1 : 0,
      order,
      after: order + 1,
    };
    thread.events.push(event);
    if (event.cat === 'task') thread.tasks.push(event);
    this.end = Math.max(this.end, event.end);

    if (event.cat === 'mark') {
      if (!this.#marks.get(event.name)?.push(event)) this.#marks.set(event.name, [event]);
    } else if (event.id) {
      const links = this.#links.get(event.id) ?? {};
      links[/** @type {keyof Links} */ (event.isWork ? 'work' : event.cat)] ??= event;
      this.#links.set(event.id, links);
    }
  }

  /**
   * The marks of one kind, as proto/trace.proto names them, by time.
   * @param {string} kind
   */
  marks(kind) {
    return this.#marks.get(kind) ?? [];
  }

  /**
   * All that shares the event's id.
   * @param {TraceEvent} event @returns {Links}
   */
  links(event) {
    return (event.cat !== 'mark' && this.#links.get(event.id)) || {};
  }

  /**
   * When a task could first have run.
   * @param {TraceEvent} task
   */
  readyAt(task) {
    const { schedule, post, enqueue } = this.links(task);
    return schedule ? schedule.other : (post ?? enqueue ?? task).start;
  }

  /**
   * What asked for this work: a timer being set, a message being sent.
   * @param {TraceEvent} work
   */
  causeOf(work) {
    const { schedule, post, enqueue } = this.links(work);
    return schedule ?? post ?? enqueue;
  }

  /**
   * How the work around `event` came to its thread, from the task or the thread where it began.
   * @param {TraceEvent} event
   */
  route(event) {
    /** @type {Hop[]} */
    const hops = [];
    /** @type {TraceEvent | null} */
    let at = event;
    while (at && hops.length < MAX_HOPS) {
      const { post, schedule } = this.links(at);
      if (!post || post.thread === at.thread) {
        at = at.parent;
        continue;
      }
      hops.unshift({ from: post, to: at.thread });
      if (schedule) hops.unshift({ from: schedule, to: post.thread });
      at = schedule || around(post, 'task') ? null : post.parent;
    }
    return hops;
  }
}

/**
 * The innermost work of that category which holds the event, or is the event.
 * @param {TraceEvent | null} event @param {string} cat
 */
export function around(event, cat) {
  while (event && event.cat !== cat) event = event.parent;
  return event;
}

/**
 * False for the loop of a worker or a plugin.
 * @param {Thread} thread
 */
export function runsPage({ role, name }) {
  return role === 'renderer' && name === 'main';
}

/**
 * Everything inside the work, at any depth.
 * @param {TraceEvent} work
 */
export function partsOf(work) {
  return work.thread.events.slice(work.order + 1, work.after);
}

/**
 * The first script or callback that the work ran.
 * @param {TraceEvent} work
 */
export function firstScript(work) {
  for (let order = work.order; order < work.after; order++) {
    if (work.thread.events[order].cat === 'js') return work.thread.events[order];
  }
  return null;
}

/**
 * How many items at the front of a sorted list pass the test.
 * @template T @param {T[]} items @param {(item: T) => boolean} isBefore
 */
export function countWhile(items, isBefore, low = 0) {
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

// Messages that run the simulator or carry its outputs, and are no part of how a browser works.
const HOUSEKEEPING =
  /^(console$|idle$|report when idle|open channel|connect |serve local|flush|encode PNG|stop holding|return credit|where the actions)|filmstrip|screenshot/;

/** @param {TraceEvent} work */
export function isHousekeeping(work) {
  return work.cat !== 'task' && !work.parent && HOUSEKEEPING.test(work.name);
}
