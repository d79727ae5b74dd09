// The menu that adds a file to the program, and what each kind of file starts as.

import { h } from '../dom.js';
import { t } from '../words/language.js';

/** @import { Program } from '../model/program.js' */

/**
 * A page that runs the script which had been running alone.
 * @param {Program} program
 */
function pageFor({ pages }) {
  const script = pages.find((page) => /\.m?js$/.test(page));
  const type = script?.endsWith('.mjs') ? ' type="module"' : '';
  const tag = script ? `<script${type} src="${encodeURI(script)}"></script>\n` : '';
  return `<!DOCTYPE html>\n<button id="go">Go</button>\n${tag}`;
}

const KINDS = /** @type {const} */ ([
  { kind: 'page', name: 'index.html', start: pageFor },
  { kind: 'actions', name: 'user.actions', start: () => '# 100ms click #go\n' },
  {
    kind: 'routes',
    name: 'server.toml',
    start: () => '[[route]]\npath = "/api"\ndelay = "300ms"\nbody = "hello"\n',
  },
]);

/** @param {() => Program} program @param {(name: string, text: string) => void} add */
export function newFileMenu(program, add) {
  const menu = h('div', { id: 'new-file', class: 'menu', popover: true });
  const items = KINDS.map(({ kind, name, start }) => {
    const onclick = () => {
      menu.hidePopover();
      add(name, start(program()));
    };
    const attributes = { id: `new-${kind}`, class: 'plain', onclick };
    return h('button', attributes, t(`newFile.${kind}`), h('code', {}, name));
  });
  const field = h('input', { id: 'new-name', required: true, placeholder: 'worker.js' });
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    menu.hidePopover();
    add(field.value.trim(), '');
    field.value = '';
  };
  const other = h('label', {}, t('newFile.other'), field);
  menu.append(...items, h('form', { onsubmit }, other, h('button', {}, t('newFile.add'))));
  return menu;
}
