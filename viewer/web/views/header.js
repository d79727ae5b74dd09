// The bar along the top: the views, sharing, language and theme.

import { h, icon, iconButton } from '../dom.js';
import { recall, remember } from '../storage.js';
import { language, switchLanguage, t } from '../words/language.js';
import { sharingMenu } from './sharing.js';

/** @import { App, View, ViewName } from '../app.js' */

const root = document.documentElement;

function switchTheme(/** @type {App} */ app) {
  const theme = root.dataset.theme ?? '';
  const isDark = theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  root.dataset.theme = isDark ? 'light' : 'dark';
  remember('theme', root.dataset.theme);
  app.onChange();
}

/** @param {App} app @param {() => void} remount @returns {View} */
export function headerView(app, remount) {
  root.dataset.theme ??= recall('theme') ?? '';
  /** @type {ViewName[]} */
  const names = app.question ? [] : ['steps', 'architecture', 'timeline'];
  if (app.welcome) names.unshift('lessons');
  if (app.welcome) names.push('live');
  const tabs = names.map((name) =>
    h('button', { id: `show-${name}`, onclick: () => app.show(name) }, t(`view.${name}`)),
  );
  const menu = sharingMenu(app);
  const otherLanguage = h(
    'button',
    {
      id: 'language',
      class: 'plain',
      lang: language === 'zh' ? 'en' : 'zh-Hans',
      onclick: () => {
        switchLanguage();
        remount();
      },
    },
    language === 'zh' ? 'English' : '中文',
  );
  const element = h(
    'header',
    {},
    h('h1', {}, icon('reload'), 'browsersim'),
    h('nav', { 'aria-label': t('views') }, tabs),
    !app.question &&
      h(
        'button',
        { id: 'share', class: 'plain', popovertarget: 'sharing' },
        icon('share'),
        t('share'),
      ),
    menu.element,
    otherLanguage,
    iconButton('theme', t('theme'), { id: 'theme', onclick: () => switchTheme(app) }),
  );
  const update = () => {
    for (const [i, tab] of tabs.entries()) tab.ariaCurrent = names[i] === app.view ? 'page' : null;
    menu.update();
  };
  return { element, update };
}
