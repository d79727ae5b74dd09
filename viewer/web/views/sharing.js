// What leaves the viewer and what comes into it: links, traces, reports and questions.

import { h } from '../dom.js';
import { packProgram } from '../model/program.js';
import { ask } from '../server.js';
import { t } from '../words/language.js';
import { shuffledOutput } from './predict.js';

/**
 * @import { App, View } from '../app.js'
 * @import { Word } from '../words/language.js'
 */

/** A report's own text, less its recording, so that it can make other reports. */
let ownPage = '';

export function keepOwnPage() {
  ownPage = `<!DOCTYPE html>${document.documentElement.outerHTML.replace(/<\/body><\/html>$/, '')}`;
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const url = URL.createObjectURL(new Blob([text]));
  h('a', { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** @param {string} name @param {unknown} content */
async function saveReport(name, content) {
  const page = ownPage || (await (await ask('/api/report')).text());
  // With no "<" in it, a page's text cannot end the element.
  const json = JSON.stringify(content).replaceAll('<', '\\u003c');
  download(name, `${page}<script type="application/json" id="recording">${json}</script>\n`);
}

/**
 * The address bar gets the link too, as a page served over plain HTTP may have no clipboard.
 * @param {App} app
 */
async function copyLink(app) {
  history.pushState(null, '', `#program=${await packProgram(app.program)}`);
  const copied = await navigator.clipboard?.writeText(location.href).then(
    () => true,
    () => false,
  );
  // Later edits now belong to the link, and the run is still that of this program.
  const { run, view } = app;
  await app.openAddress();
  Object.assign(app, { run, view: view === 'lessons' ? 'steps' : view });
  app.tell(t(copied ? 'linkCopied' : 'linkInAddress'));
}

/** @param {App} app @returns {View} */
export function sharingMenu(app) {
  const chooser = h('input', {
    id: 'trace-file',
    type: 'file',
    accept: '.json',
    hidden: true,
    onchange: () =>
      app.attempt(async () => {
        const text = await chooser.files?.[0]?.text();
        chooser.value = '';
        if (text === undefined) return;
        app.openRecording(await new Response(text).json().catch(() => null));
      }),
  });

  /** @param {Word} word @param {() => unknown} act */
  const item = (word, act) => {
    const onclick = () => {
      element.hidePopover();
      app.attempt(async () => act());
    };
    return h('button', { id: word, class: 'plain', onclick }, t(word));
  };
  const link = item('copyLink', () => copyLink(app));
  const trace = item('saveTrace', () => download('trace.json', JSON.stringify(app.run?.recording)));
  const report = item('saveReport', () => saveReport('report.html', app.run?.recording));
  const question = item('saveQuestion', () => {
    const lines = app.run && shuffledOutput(app.run);
    return saveReport('question.html', { question: { program: app.run?.extras.program, lines } });
  });
  const element = h('div', { id: 'sharing', class: 'menu', popover: true }, app.welcome && link, [
    report,
    question,
    trace,
    item('openTrace', () => chooser.click()),
    chooser,
  ]);
  const update = () => {
    trace.disabled = report.disabled = !app.run;
    question.disabled = !app.run?.extras.program || app.run.output.length < 2;
  };
  return { element, update };
}
