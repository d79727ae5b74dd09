// What Node adds to ES modules: its rules for names, and importing what is no ES module.
'use strict';

const { withCode } = require('./errors.js');
const commonjs = require('./module.js');
const path = require('./path.js');
const { fileURLToPath, pathToFileURL } = require('./url.js');

/**
 * How to get the exports of each module that stands in for something else.
 * @type {Map<string, () => any>}
 */
const loaders = new Map();

/**
 * @param {string} specifier
 * @param {string} referrer A module's URL, or a CommonJS file's path.
 */
function resolve(specifier, referrer) {
  const builtin = commonjs.builtinName(specifier);
  if (builtin) return `node:${builtin}`;
  const base = referrer.startsWith('file:') ? referrer : pathToFileURL(referrer);
  const from = fileURLToPath(base);
  if (/^(\.\.?\/|\/|file:)/.test(specifier)) {
    // Unlike `require`, `import` guesses no ending.
    const url = new URL(specifier, base);
    if (commonjs.isFile(fileURLToPath(url))) return url.href;
  } else {
    const file = commonjs.find(specifier, path.dirname(from));
    if (file) return pathToFileURL(file).href;
  }
  throw withCode(
    new Error(`Cannot find module '${specifier}' imported from ${from}`),
    'ERR_MODULE_NOT_FOUND',
  );
}

/**
 * The names must be known before the file runs, so Node too guesses them from its text.
 * @param {string} text
 */
function guessExports(text) {
  const assigned = [...text.matchAll(/\bexports\.([\w$]+)\s*=/g)].map((match) => match[1]);
  const listed = text
    .match(/\bmodule\.exports\s*=\s*\{([^}]*)/)?.[1]
    .match(/(?<=^\s*|,\s*)[A-Za-z_$][\w$]*/g);
  return [...assigned, ...(listed ?? [])];
}

/**
 * @param {string} url
 * @param {() => any} load
 * @param {string[]} names
 */
function standIn(url, load, names) {
  loaders.set(url, load);
  const named = [...new Set(names)]
    .filter((name) => name !== 'default')
    .map((name, i) => `const v${i} = all.${name}; export { v${i} as ${name} };`);
  return `const all = import.meta.load(); export default all; ${named.join(' ')}`;
}

/** @param {string} url */
function sourceOf(url) {
  if (url.startsWith('node:')) {
    const load = commonjs.BUILTINS[url.slice('node:'.length)];
    return standIn(url, load, Object.keys(load()));
  }
  const file = fileURLToPath(url);
  const text = commonjs.readText(file) ?? '';
  const isModule = !file.endsWith('.json') && !commonjs.compile(file);
  return isModule ? text : standIn(url, () => commonjs.load(file), guessExports(text));
}

/**
 * @param {object} meta
 * @param {string} url
 */
function fillMeta(meta, url) {
  if (loaders.has(url)) return Object.assign(meta, { load: loaders.get(url) });
  const filename = fileURLToPath(url);
  return Object.assign(meta, {
    dirname: path.dirname(filename),
    filename,
    resolve: (/** @type {string} */ specifier) => resolve(specifier, url),
    url,
  });
}

module.exports = {
  fillMeta,
  mainUrl: (/** @type {string} */ file) => pathToFileURL(file).href,
  resolve,
  sourceOf,
};
