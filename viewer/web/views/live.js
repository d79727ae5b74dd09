// The live view: a browser window around the running page, and its console.

import { fill, h, icon, iconButton } from '../dom.js';
import { Run } from '../model/run.js';
import { Session } from '../session.js';
import { t } from '../words/language.js';
import { sliders, taskManager } from './task-manager.js';

/**
 * @import { App, View } from '../app.js'
 * @import { News, Tab } from '../session.js'
 */

const MAX_TABS = 4;
const MAX_CONSOLE_LINES = 200;
// A browser waits 15 s, which is long for a class to watch.
const PATIENCE = '5s';
const PIXELS_PER_LINE = 40;
const NAMED_KEYS = /^(Enter|Tab|Backspace|Delete|Arrow\w+|Home|End|Page(Up|Down))$/;

/**
 * The action for a key, unless the key is for the viewer's own browser.
 * @param {KeyboardEvent} event
 */
function keyAction({ key, ctrlKey, metaKey, shiftKey }) {
  const isNamed = NAMED_KEYS.test(key);
  if (ctrlKey || metaKey) return key === 'a' ? 'key Control+a' : null;
  if (!isNamed && [...key].length !== 1) return null;
  return `key ${isNamed && shiftKey ? 'Shift+' : ''}${key === ' ' ? 'Space' : key}`;
}

class Live {
  #extraTabs = 0;
  #drawnTabs = '';
  /** The user chose to wait for this unresponsive page. */
  #waitsFor = 0;
  #screen = h('img', { id: 'screen', tabindex: 0, draggable: 'false', alt: t('live.screen') });
  #tabs = h('div', { class: 'tabs' });
  #overlay = h('div', { id: 'overlay' });
  #console = h('ol', { id: 'live-console' });
  #sliders = h('div', { class: 'sliders' });

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.tasks = taskManager((action) => app.session?.act(action));
    this.element = h(
      'div',
      { id: 'live-view' },
      h(
        'section',
        { class: 'panel window' },
        this.#tabs,
        h('div', { class: 'stage' }, this.#screen, this.#overlay),
      ),
      h('section', { class: 'panel' }, h('h2', {}, t('live.tasks')), this.tasks.element),
      h('section', { class: 'panel' }, this.#sliders),
      h('section', { class: 'panel output' }, h('h2', {}, t('panel.console')), this.#console),
    );
    this.#forwardInput();
    app.session?.abandon();
  }

  #forwardInput() {
    const screen = this.#screen;
    /** @param {string} action */
    const act = (action) => this.app.session?.act(action);
    /** @param {string} what @param {MouseEvent} event */
    const mouse = (what, { offsetX, offsetY, button }) => {
      const scale = screen.naturalWidth / screen.clientWidth;
      /** @param {number} offset @param {number} size */
      const place = (offset, size) => Math.min(Math.max(Math.round(offset * scale), 0), size - 1);
      const point = `${place(offsetX, screen.naturalWidth)} ${place(offsetY, screen.naturalHeight)}`;
      if (button <= 0) act(`mouse ${what} ${point}`);
    };
    screen.onpointermove = (event) => mouse('move', event);
    screen.onpointerup = (event) => mouse('up', event);
    screen.onpointerdown = (event) => {
      screen.setPointerCapture(event.pointerId);
      mouse('down', event);
    };
    screen.onwheel = (event) => {
      event.preventDefault();
      act(`wheel ${Math.round(event.deltaY * (event.deltaMode ? PIXELS_PER_LINE : 1))}`);
    };
    screen.onkeydown = (event) => {
      if (event.key === 'Escape') return document.getElementById('end-live')?.focus();
      const action = keyAction(event);
      if (!action) return;
      event.preventDefault();
      act(action);
    };
  }

  update() {
    const { app } = this;
    if (app.session && !app.session.isAbandoned) return;
    const isNode = app.program.loop === 'node';
    const start = { id: 'start-live', class: 'primary', onclick: () => this.#start() };
    this.#screen.hidden = true;
    this.#drawnTabs = '';
    this.tasks.update([], []);
    fill(this.#tabs);
    fill(this.#console);
    fill(
      this.#sliders,
      sliders(app, () => app.session?.isAbandoned === false && this.#start()),
    );
    fill(
      this.#overlay,
      h(
        'div',
        { class: 'intro' },
        h('p', {}, t(isNode ? 'live.noNode' : 'live.intro')),
        !isNode && h('button', start, icon('play'), t('live.start')),
      ),
    );
  }

  async #start() {
    const { app } = this;
    const { program } = app;
    app.session?.abandon();
    const session = new Session();
    app.session = session;
    session.onNews = (news) => session.isAbandoned || this.#show(news);
    this.#drawnTabs = '';
    fill(this.#console);
    fill(this.#overlay);
    const pages = [...program.pages, ...Array(this.#extraTabs).fill(program.pages[0])];
    const set = { 'hang.timeout': PATIENCE, ...program.set };
    const ended = session.follow({ ...program, pages: pages.slice(0, MAX_TABS), set });
    await ended.catch(() => {});
    if (session.isAbandoned) return;
    session.abandon();
    await app.attempt(async () => {
      const run = new Run(await ended, app.withOwnTasks);
      app.stepBy = 'task';
      app.view = 'timeline';
      app.setRun(run);
    });
  }

  /** @param {News} news */
  #show(news) {
    if (news.png) {
      this.#screen.src = `data:image/png;base64,${news.png}`;
      this.#screen.hidden = false;
    }
    this.tasks.update(news.processes, news.tabs);
    const lines = news.console.map(({ text, error }) =>
      h('li', { class: error ? 'error' : '' }, text),
    );
    if (news.left_out) lines.push(h('li', {}, t('live.leftOut', { count: news.left_out })));
    this.#console.append(...lines);
    while (this.#console.children.length > MAX_CONSOLE_LINES) this.#console.firstChild?.remove();
    if (lines.length > 0) this.#console.scrollTop = this.#console.scrollHeight;
    if (JSON.stringify(news.tabs) === this.#drawnTabs) return;
    this.#drawnTabs = JSON.stringify(news.tabs);
    this.#drawTabs(news.tabs);
    this.#drawTrouble(news.tabs.find((tab) => tab.front));
  }

  /** @param {Tab[]} tabs */
  #drawTabs(tabs) {
    const { app } = this;
    const buttons = tabs.map((tab, i) => {
      const onclick = () => app.session?.act(`tab ${i + 1}`);
      const name = tab.url.replace('http://localhost/', '').replace(/(\.m?js)\.html$/, '$1');
      return h(
        'button',
        { id: `tab-${i + 1}`, 'aria-pressed': tab.front, onclick },
        tab.health !== 'ok' && icon('error'),
        h('span', {}, `${i + 1} · ${name}`),
      );
    });
    const addTab = () => {
      this.#extraTabs++;
      this.#start();
    };
    const end = () => app.attempt(async () => app.session?.end());
    fill(
      this.#tabs,
      iconButton('reload', t('live.reload'), {
        id: 'reload',
        onclick: () => app.session?.act('reload'),
      }),
      buttons,
      tabs.length < MAX_TABS &&
        iconButton('plus', t('live.addTab'), { id: 'add-tab', onclick: addTab }),
      h('span', { class: 'gap' }),
      h('button', { id: 'end-live', class: 'primary', onclick: end }, t('live.end')),
    );
  }

  /** @param {Tab | undefined} tab */
  #drawTrouble(tab) {
    if (tab?.health !== 'unresponsive') this.#waitsFor = 0;
    if (!tab || tab.health === 'ok' || (tab.pid && tab.pid === this.#waitsFor))
      return fill(this.#overlay);
    /** @param {string} action */
    const acting = (action) => () => this.app.session?.act(action);
    const wait = () => {
      this.#waitsFor = tab.pid;
      fill(this.#overlay);
    };
    const buttons =
      tab.health === 'unresponsive'
        ? [
            h('button', { id: 'wait', onclick: wait }, t('live.wait')),
            h(
              'button',
              { id: 'exit-page', class: 'primary', onclick: acting('kill renderer') },
              t('live.exit'),
            ),
          ]
        : [
            h(
              'button',
              { id: 'reload-page', class: 'primary', onclick: acting('reload') },
              t('live.reload'),
            ),
          ];
    const title = t(`live.${tab.health}`);
    fill(
      this.#overlay,
      h(
        'div',
        { class: 'trouble', role: 'alertdialog', 'aria-label': title },
        h('h2', {}, icon('error'), title),
        h('pre', {}, tab.trouble),
        h('div', {}, buttons),
      ),
    );
  }
}

/** @param {App} app @returns {View} */
export function liveView(app) {
  return new Live(app);
}
