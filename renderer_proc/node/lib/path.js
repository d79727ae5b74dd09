// POSIX paths.
'use strict';

const binding = require('./binding.js');
const { requireString } = require('./errors.js');

/** @param {string} path */
function isAbsolute(path) {
  requireString(path, 'path');
  return path.startsWith('/');
}

/**
 * Without empty segments, `.` and whatever `..` can undo.
 * @param {string} path
 */
function segmentsOf(path) {
  const isFromRoot = isAbsolute(path);
  /** @type {string[]} */
  const segments = [];
  for (const segment of path.split('/')) {
    if (segment === '' || segment === '.') continue;
    if (segment !== '..') segments.push(segment);
    else if (segments.length > 0 && segments.at(-1) !== '..') segments.pop();
    else if (!isFromRoot) segments.push(segment);
  }
  return segments;
}

/** @param {string} path */
function normalize(path) {
  const body = segmentsOf(path).join('/');
  const end = path.endsWith('/') ? '/' : '';
  if (isAbsolute(path)) return body ? `/${body}${end}` : '/';
  return `${body || '.'}${end}`;
}

/** @param {string[]} paths */
function join(...paths) {
  for (const path of paths) requireString(path, 'path');
  return normalize(paths.filter(Boolean).join('/'));
}

/** @param {string[]} paths */
function resolve(...paths) {
  const whole = paths.reduce(
    (base, path) => (isAbsolute(path) ? path : `${base}/${path}`),
    binding.cwd(),
  );
  return `/${segmentsOf(whole).join('/')}`;
}

/**
 * @param {string} from
 * @param {string} to
 */
function relative(from, to) {
  const start = segmentsOf(resolve(from));
  const end = segmentsOf(resolve(to));
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).map(() => '..'), ...end.slice(shared)].join('/');
}

/** @param {string} path */
function parse(path) {
  const root = isAbsolute(path) ? '/' : '';
  let length = path.length;
  while (path[length - 1] === '/') length--;
  const slash = path.lastIndexOf('/', Math.max(length - 1, 0));
  const base = path.slice(slash + 1, length);
  const dot = base === '..' ? -1 : base.lastIndexOf('.');
  const name = dot > 0 ? base.slice(0, dot) : base;
  return {
    root,
    dir: slash > 0 ? path.slice(0, slash) : root,
    base,
    ext: base.slice(name.length),
    name,
  };
}

/** @param {Partial<ReturnType<typeof parse>>} parts */
function format({ root = '', dir = root, base, name = '', ext = '' }) {
  const file = base || `${name}${ext && !ext.startsWith('.') ? '.' : ''}${ext}`;
  return dir === root || !dir ? `${root}${file}` : `${dir}/${file}`;
}

/**
 * @param {string} path
 * @param {string} [suffix]
 */
function basename(path, suffix) {
  const { base } = parse(path);
  return suffix && base !== suffix && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
}

const path = {
  basename,
  delimiter: ':',
  dirname: (/** @type {string} */ file) => parse(file).dir || '.',
  extname: (/** @type {string} */ file) => parse(file).ext,
  format,
  isAbsolute,
  join,
  normalize,
  parse,
  relative,
  resolve,
  sep: '/',
};
module.exports = Object.assign(path, { posix: path });
