// The program: its files, the line that is running, its errors, and the Run button.

import { fill, h, icon, iconButton, select } from '../dom.js';
import { assignParts, encode, fileAt, textOf, toBase64 } from '../model/program.js';
import { placeOf, placesOf } from '../model/run.js';
import { t } from '../words/language.js';
import { newFileMenu } from './new-file.js';
import { settingsPanel } from './settings.js';

/**
 * @import * as CM from 'codemirror'
 * @import { App, View } from '../app.js'
 * @import { ProgramFile } from '../model/program.js'
 */

/** @type {typeof import('codemirror')} */
const CodeMirror = /** @type {any} */ (globalThis).CodeMirror;

/** @type {Record<string, string>} */
const MODES = { html: 'htmlmixed', htm: 'htmlmixed', css: 'css', toml: 'toml', actions: 'null' };
const SCROLL_MARGIN = 60;

class Editor {
  /** Each file keeps its cursor and its undo history. @type {WeakMap<ProgramFile, CM.Doc>} */
  #documents = new WeakMap();
  /** @type {ProgramFile | undefined} */
  #file;
  /** @type {(() => void)[]} */
  #unmark = [];
  /** @type {unknown[]} */
  #drawnFor = [];
  #tabs = h('div', { class: 'files', role: 'group', 'aria-label': t('files') });
  #code = h('div', { class: 'code' });
  #bar = h('div', { class: 'toolbar' });

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    const addText = (/** @type {string} */ name, /** @type {string} */ text) => {
      this.#add(name, encode(text));
      this.mirror.focus();
    };
    this.element = h(
      'section',
      { id: 'editor', class: 'panel', 'aria-label': t('program') },
      [this.#tabs, this.#code, this.#bar],
      [settingsPanel(app), newFileMenu(() => app.program, addText)],
    );
    this.mirror = CodeMirror(this.#code, {
      lineNumbers: true,
      lineWrapping: true,
      tabSize: 2,
      dragDrop: false,
      screenReaderLabel: t('program'),
      extraKeys: { Tab: 'indentMore', Esc: () => document.getElementById('run')?.focus() },
      .../** @type {object} */ ({ matchBrackets: true }),
    });
    this.mirror.on('changes', () => {
      if (!this.#file) return;
      this.#file.data = encode(this.mirror.getValue());
      app.didEdit();
    });
    new ResizeObserver(() => this.mirror.refresh()).observe(this.#code);
    if (app.welcome) this.#acceptDrops();
  }

  #acceptDrops() {
    this.element.addEventListener('dragover', (event) => event.preventDefault());
    this.element.addEventListener('drop', async (event) => {
      event.preventDefault();
      for (const file of [...(event.dataTransfer?.files ?? [])]) {
        this.#add(file.name, toBase64(new Uint8Array(await file.arrayBuffer())));
      }
    });
  }

  /** @param {string} name @param {string} data */
  #add(name, data) {
    const { program } = this.app;
    const file = { name, data };
    const known = program.files.find((other) => other.name === name);
    if (known && !confirm(t('confirmReplace', { name }))) return;
    program.files = [...program.files.filter((other) => other !== known), file];
    assignParts(program);
    this.#open(file);
    this.app.didEdit();
  }

  /** @param {ProgramFile} file */
  #remove(file) {
    if (!confirm(t('confirmRemove', { name: file.name }))) return;
    const { program } = this.app;
    program.files = program.files.filter((other) => other !== file);
    assignParts(program);
    this.app.didEdit();
  }

  /** @param {ProgramFile | undefined} file */
  #open(file) {
    if (file && file === this.#file) return;
    this.#file = file;
    const text = file ? textOf(file) : null;
    const mode = text === null ? 'null' : MODES[file?.name.split('.').at(-1) ?? ''];
    const doc =
      (file && this.#documents.get(file)) ??
      CodeMirror.Doc(text ?? t(file ? 'notText' : 'noSource'), mode ?? 'javascript');
    if (file) this.#documents.set(file, doc);
    this.mirror.swapDoc(doc);
    this.mirror.setOption('readOnly', text === null || !this.app.welcome);
  }

  /** @param {ProgramFile | undefined} [chosen] */
  update(chosen) {
    const { app } = this;
    const { program } = app;
    const isShown = !app.isStale && app.view !== 'predict' && app.view !== 'lessons';
    const step = isShown ? app.step : undefined;
    const place = step && placeOf(step);
    const running = place ? fileAt(program, place.url) : undefined;
    const hasMoved = this.#drawnFor[0] !== step;
    const current = this.#file && program.files.includes(this.#file) ? this.#file : undefined;
    const first = program.files.find((file) => file.name === program.pages[0]) ?? program.files[0];
    this.#open(chosen ?? ((hasMoved && running) || current || first));

    const state = [step, this.#file, app.run];
    if (state.some((part, i) => part !== this.#drawnFor[i])) {
      this.#drawnFor = state;
      this.mirror.operation(() => {
        for (const unmark of this.#unmark.splice(0)) unmark();
        if (step) this.#markErrors();
        if (place && running === this.#file) this.#markLine(place.line, 'running', true);
      });
    }
    this.#drawTabs();
    this.#drawBar();
  }

  /** @param {number} line @param {string} name @param {boolean} reveal */
  #markLine(line, name, reveal) {
    // The type declarations give these two methods to the editor alone.
    const doc = /** @type {CM.Editor} */ (/** @type {unknown} */ (this.mirror.getDoc()));
    if (line < 1 || line > doc.lineCount()) return;
    const handle = doc.addLineClass(line - 1, 'wrap', name);
    this.#unmark.push(() => doc.removeLineClass(handle, 'wrap', name));
    if (reveal) this.mirror.scrollIntoView({ line: line - 1, ch: 0 }, SCROLL_MARGIN);
  }

  #markErrors() {
    const { run, program } = this.app;
    /** @type {Map<number, string>} */
    const errors = new Map();
    for (const { event } of run?.console.filter((step) => step.kind === 'error') ?? []) {
      const place = placesOf(event).find(({ url }) => fileAt(program, url));
      if (!place || fileAt(program, place.url) !== this.#file) continue;
      errors.set(Math.min(place.line, this.mirror.lineCount()), event.detail.split('\n')[0]);
    }
    for (const [line, text] of errors) {
      const note = h('div', { class: 'error-note' }, icon('error'), text);
      const widget = this.mirror.addLineWidget(line - 1, note);
      this.#unmark.push(() => widget.clear());
      this.#markLine(line, 'failed', false);
    }
  }

  #drawTabs() {
    const { app } = this;
    const { files } = app.program;
    const tabs = files.map((file, i) => {
      const isOpen = file === this.#file;
      const onclick = () => this.update(file);
      return h('button', { id: `file-${i}`, 'aria-pressed': isOpen, onclick }, file.name);
    });
    const file = this.#file;
    fill(
      this.#tabs,
      h('div', {}, tabs),
      app.welcome &&
        iconButton('plus', t('addFile'), { id: 'add-file', popovertarget: 'new-file' }),
      app.welcome &&
        file &&
        files.length > 1 &&
        iconButton('minus', t('removeFile'), {
          id: 'remove-file',
          onclick: () => this.#remove(file),
        }),
    );
  }

  #drawBar() {
    const { app } = this;
    const { program } = app;
    if (app.question) return;
    const predict = () => (app.run && !app.isStale ? app.show('predict') : app.start('predict'));
    const changed = Object.keys(program.set).length;
    const chooseLoop = (/** @type {string} */ loop) => {
      program.loop = loop;
      assignParts(program);
      app.didEdit();
    };
    const undo = () => confirm(t('confirmUndo')) && app.undoEdits();
    fill(
      this.#bar,
      app.welcome &&
        h(
          'button',
          { id: 'run', class: 'primary', title: 'Ctrl+Enter', onclick: () => runAndFocus(app) },
          icon('play'),
          t('run'),
        ),
      h('button', { id: 'predict', onclick: predict }, t('view.predict')),
      h('span', { class: 'gap' }),
      app.isEdited && iconButton('reload', t('undoEdits'), { id: 'undo-edits', onclick: undo }),
      app.welcome && [
        select(
          [
            ['browser', t('loop.browser')],
            ['node', 'Node'],
          ],
          { id: 'loop', 'aria-label': t('loop'), value: program.loop },
          chooseLoop,
        ),
        h(
          'button',
          { id: 'open-settings', class: 'plain', popovertarget: 'settings' },
          icon('settings'),
          t('settings'),
          changed > 0 && h('span', { class: 'count' }, `${changed}`),
        ),
      ],
    );
  }
}

/**
 * The arrow keys then step, and do not move the cursor.
 * @param {App} app
 */
export async function runAndFocus(app) {
  if (app.isBusy) return;
  await app.start();
  if (!app.notice) document.getElementById('next')?.focus();
}

/** @param {App} app @param {AbortSignal} signal @returns {View} */
export function editorView(app, signal) {
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || !app.welcome) return;
    event.preventDefault();
    runAndFocus(app);
  };
  addEventListener('keydown', onKey, { signal, capture: true });
  return new Editor(app);
}
