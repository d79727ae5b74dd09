// A live session: the page runs in real processes, and the server relays between it and us.

import { ask } from './server.js';

/**
 * @import { Program } from './model/program.js'
 *
 * @typedef {{url: string, pid: number, front: boolean, trouble: string,
 *   health: 'ok' | 'unresponsive' | 'crashed' | 'failed'}} Tab
 * @typedef {{role: string, pid: number, spare: boolean, stopped: boolean, cpu_ms?: number,
 *   memory?: number}} Process
 * @typedef {{console: {text: string, error: boolean}[], left_out: number, tabs: Tab[],
 *   processes: Process[], png?: string}} News
 */

export class Session {
  /** @type {(news: News) => void} */
  onNews = () => {};
  #connection = new AbortController();
  /** @type {string[]} */
  #unsent = [];
  #isSending = false;

  get isAbandoned() {
    return this.#connection.signal.aborted;
  }

  /**
   * Returns the recording once the session has ended.
   * @param {Program} program
   */
  async follow(program) {
    const response = await ask('/api/live', JSON.stringify(program), this.#connection.signal);
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unread = '';
    let ending = '';
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
      unread += part.value;
      while (!ending && unread.includes('\n')) {
        const line = unread.slice(0, unread.indexOf('\n'));
        unread = unread.slice(line.length + 1);
        if (line === 'recording' || line === 'problem') ending = line;
        // The last line of news may be cut short.
        else if (line.endsWith(']}')) this.onNews(JSON.parse(line));
      }
    }
    if (ending !== 'recording') throw new Error(unread);
    return JSON.parse(unread);
  }

  /**
   * One request at a time keeps the actions in order.
   * @param {string} action
   */
  async act(action) {
    const isMove = (/** @type {string | undefined} */ text) => text?.startsWith('mouse move');
    if (isMove(action) && isMove(this.#unsent.at(-1))) this.#unsent.pop();
    this.#unsent.push(action);
    if (this.#isSending) return;
    this.#isSending = true;
    while (this.#unsent.length > 0 && !this.isAbandoned) {
      // If the session has gone, `follow` says why.
      await ask('/api/live/act', this.#unsent.splice(0).join('\n')).catch(() => {});
    }
    this.#isSending = false;
  }

  end() {
    return ask('/api/live/end', '');
  }

  /** The server ends a session whose connection closes. */
  abandon() {
    this.#connection.abort();
  }
}
