// Puts the views together, and opens what the address or the report holds.

import { App } from './app.js';
import { fill, h, iconButton } from './dom.js';
import { makeProgram } from './model/program.js';
import { ask, signIn } from './server.js';
import { architectureView } from './views/architecture.js';
import { editorView } from './views/editor.js';
import { headerView } from './views/header.js';
import { lessonsView } from './views/lessons.js';
import { liveView } from './views/live.js';
import { loopView } from './views/loop.js';
import { predictView } from './views/predict.js';
import { keepOwnPage } from './views/sharing.js';
import { timelineView } from './views/timeline.js';
import { transportView } from './views/transport.js';
import { language, t } from './words/language.js';

const app = new App();
let mounted = new AbortController();

/** Builds the page, again whenever the language changes. */
function mount() {
  mounted.abort();
  mounted = new AbortController();
  document.documentElement.lang = language === 'zh' ? 'zh-Hans' : 'en';
  const header = headerView(app, mount);
  const editor = editorView(app, mounted.signal);
  const transport = transportView(app, mounted.signal);
  const views = {
    lessons: lessonsView(app),
    predict: predictView(app),
    steps: loopView(app),
    architecture: architectureView(app),
    timeline: timelineView(app),
    live: liveView(app),
  };
  const notice = h('div', { id: 'notice', role: 'alert' });
  const panes = Object.values(views).map((view) => view.element);
  fill(
    document.body,
    header.element,
    h('main', {}, editor.element, panes),
    transport.element,
    notice,
  );

  app.onChange = () => {
    // A session that nobody looks at would only hold its processes.
    if (app.view !== 'live') app.session?.abandon();
    document.body.dataset.view = app.view;
    document.body.ariaBusy = `${app.isBusy}`;
    for (const [name, view] of Object.entries(views)) view.element.hidden = name !== app.view;
    for (const view of [header, transport, editor, views[app.view]]) view.update();
    notice.className = app.notice?.isError ? 'error' : '';
    fill(
      notice,
      app.notice && [
        h('p', {}, app.notice.text),
        iconButton('close', t('close'), { onclick: () => app.tell('') }),
      ],
    );
  };
  app.onChange();
}

/** @param {HTMLElement} embedded */
function openReport(embedded) {
  const recording = JSON.parse(embedded.textContent);
  if (!recording.question) return app.openRecording(recording);
  app.program = makeProgram(recording.question.program);
  app.question = recording.question.lines;
  app.view = 'predict';
}

async function connect() {
  await signIn();
  app.welcome = await (await ask('/api/welcome')).json();
  await app.openAddress();
  if (app.welcome?.problems.length) throw new Error(app.welcome.problems.join('\n'));
}

const embedded = document.getElementById('recording');
if (embedded) {
  embedded.remove();
  keepOwnPage();
  await app.attempt(async () => openReport(embedded));
  mount();
} else {
  await app.attempt(connect);
  mount();
  addEventListener('hashchange', async () => {
    if (!/^#(token|class)=/.test(location.hash)) return app.openAddress();
    await app.attempt(connect);
    mount();
  });
}
