// The requests that `browsersim serve` answers.

import { recall, remember } from './storage.js';
import { t } from './words/language.js';

/**
 * @import { Program } from './model/program.js'
 *
 * @typedef {Record<string, string>} Texts
 * @typedef {{label: Texts, question: Texts, answer: Texts, view: string, step: string,
 *   program: Program}} LessonRun
 * @typedef {{id: string, title: Texts, text: Texts, run: LessonRun[]}} Lesson
 * @typedef {{name: string, initial: string, values: string, help: string}} Setting
 * @typedef {{lessons: Lesson[], page?: Program, settings: Setting[], problems: string[]}} Welcome
 * @typedef {{output: string[], seed: number | string, count: number}} Outcome
 */

const UNAUTHORIZED = 401;

let token = recall('token') ?? '';

/** @param {string} path @param {string} [body] @param {AbortSignal} [signal] */
export async function ask(path, body, signal, secret = token) {
  const response = await fetch(path, {
    method: body === undefined ? 'GET' : 'POST',
    headers: { Authorization: `Bearer ${secret}` },
    body,
    signal,
  }).catch(() => {
    throw new Error(t('error.unreachable'));
  });
  if (response.status === UNAUTHORIZED) throw new Error(t('error.token'));
  if (!response.ok) throw new Error((await response.text()) || response.statusText);
  return response;
}

/** Takes the secret out of the address, so that it is neither on the projector nor in a link. */
export async function signIn() {
  const given = new URLSearchParams(location.hash.slice(1));
  const code = given.get('class');
  if (!code && !given.has('token')) return;
  history.replaceState(null, '', location.pathname);
  if (code && code === recall('class')) return;
  token =
    given.get('token') ?? (await (await ask('/join', undefined, undefined, code ?? '')).text());
  remember('token', token);
  remember('class', code);
}
