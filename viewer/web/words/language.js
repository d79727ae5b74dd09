// The interface's language. Each table of words holds pairs: English, then Chinese.

import { recall, remember } from '../storage.js';
import { LABELS } from './labels.js';
import { SENTENCES } from './sentences.js';

const WORDS = { ...LABELS, ...SENTENCES };

/** @typedef {keyof typeof WORDS} Word */

export let language = recall('language') ?? (navigator.language.startsWith('zh') ? 'zh' : 'en');

export function switchLanguage() {
  language = language === 'zh' ? 'en' : 'zh';
  remember('language', language);
}

/** @param {readonly string[]} pair */
export function either(pair) {
  return pair[language === 'zh' ? 1 : 0];
}

/** @param {Word} word @param {Record<string, string | number | undefined>} [values] */
export function t(word, values = {}) {
  return either(WORDS[word]).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * A lesson's text, in whatever language it has.
 * @param {Record<string, string>} texts
 */
export function localText(texts) {
  return texts[language] ?? Object.values(texts)[0] ?? '';
}

/** @param {number} microseconds */
export function formatTime(microseconds) {
  const ms = microseconds / 1000;
  if (ms >= 10_000) return `${Number((ms / 1000).toFixed(1))} s`;
  return `${Number(ms.toFixed(ms >= 100 ? 0 : ms >= 1 ? 1 : 3))} ms`;
}
