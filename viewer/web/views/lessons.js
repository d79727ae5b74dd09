// The list of lessons, and the one that is open.

import { fill, h, icon } from '../dom.js';
import { localText, t } from '../words/language.js';
import { runAndFocus } from './editor.js';

/**
 * @import { App, View } from '../app.js'
 * @import { Lesson, LessonRun, Texts } from '../server.js'
 */

/** @param {string} text */
function inline(text) {
  // Chinese has no spaces, so a line's end within it must not become one.
  const joined = text.replace(/(?<=[\u3000-\uffef])\n\s*(?=[\u3000-\uffef])/g, '');
  return joined.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((piece, i) => {
    if (i % 2 === 0) return piece;
    return piece[0] === '`' ? h('code', {}, piece.slice(1, -1)) : h('b', {}, piece.slice(2, -2));
  });
}

/**
 * Paragraphs, lists, `code` and **bold**. All else stays text.
 * @param {Texts} texts
 */
export function prose(texts) {
  const blocks = localText(texts)
    .trim()
    .split(/\s*\n\s*\n/);
  return blocks.map((block) => {
    if (!block.startsWith('- ')) return h('p', {}, inline(block));
    const items = block.split(/^- /m).slice(1);
    return h(
      'ul',
      {},
      items.map((item) => h('li', {}, inline(item))),
    );
  });
}

/** @param {Lesson} lesson */
function linkTo(lesson, part = 1) {
  return `#${new URLSearchParams({ lesson: lesson.id, part: `${part}` })}`;
}

/** @param {App} app @param {Lesson[]} lessons @param {() => void} onclick */
function index(app, lessons, onclick) {
  const items = lessons.map((lesson, i) => {
    const attributes = { href: linkTo(lesson), 'aria-current': lesson === app.lesson?.lesson };
    const number = h('span', { class: 'number' }, `${i + 1}`);
    return h('li', {}, h('a', { ...attributes, onclick }, number, localText(lesson.title)));
  });
  return [
    h(
      'div',
      { class: 'heading' },
      h('h2', {}, t('view.lessons')),
      app.lesson && h('a', { id: 'own-program', href: '#', onclick }, t('ownProgram')),
    ),
    h('ol', { id: 'lessons' }, items),
  ];
}

/**
 * @param {App} app @param {Lesson[]} lessons @param {Lesson} lesson @param {LessonRun} part
 * @param {() => void} showIndex
 */
function page(app, lessons, lesson, part, showIndex) {
  const number = lessons.indexOf(lesson) + 1;
  const next = lessons[number];
  const parts = lesson.run.map((run, i) => {
    const attributes = { id: `part-${i + 1}`, href: linkTo(lesson, i + 1), class: 'chip' };
    return h(
      'a',
      { ...attributes, 'aria-current': run === part },
      localText(run.label) || `${i + 1}`,
    );
  });
  const run = { id: 'run-lesson', class: 'primary', onclick: () => runAndFocus(app) };
  return [
    h(
      'div',
      { class: 'heading' },
      h('h2', {}, h('span', { class: 'number' }, `${number}`), localText(lesson.title)),
      h('button', { id: 'all-lessons', class: 'plain', onclick: showIndex }, t('allLessons')),
      next && h('a', { href: linkTo(next), id: 'next-lesson' }, t('nextLesson'), icon('next')),
    ),
    h('div', { class: 'prose' }, prose(lesson.text)),
    parts.length > 1 && h('nav', { class: 'parts' }, parts),
    h(
      'div',
      { class: 'question' },
      prose(part.question),
      h('button', run, icon('play'), t('runAndSee')),
      localText(part.answer) &&
        h('details', {}, h('summary', {}, t('showAnswer')), prose(part.answer)),
    ),
  ];
}

/** @param {App} app @returns {View} */
export function lessonsView(app) {
  const element = h('article', { id: 'lessons-view', class: 'panel reading' });
  let wantsIndex = false;
  /** @type {unknown} */
  let drawn;
  /** @param {boolean} wanted */
  const showIndex = (wanted) => {
    wantsIndex = wanted;
    update();
  };
  function update() {
    const lessons = app.welcome?.lessons ?? [];
    const open = wantsIndex ? null : app.lesson;
    if (open === drawn) return;
    drawn = open;
    fill(
      element,
      open
        ? page(app, lessons, open.lesson, open.part, () => showIndex(true))
        : index(app, lessons, () => setTimeout(showIndex, 0, false)),
    );
  }
  return { element, update };
}
