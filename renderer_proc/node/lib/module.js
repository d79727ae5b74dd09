// CommonJS: finding a file, and running it once.
'use strict';

const binding = require('./binding.js');
const { requireString, withCode } = require('./errors.js');
const path = require('./path.js');

/** @type {Record<string, () => any>} */
const BUILTINS = {
  assert: () => require('./assert.js'),
  'assert/strict': () => require('./assert.js').strict,
  buffer: () => require('./buffer.js'),
  console: () => console,
  events: () => require('./events.js'),
  fs: () => require('./fs.js'),
  'fs/promises': () => require('./fs.js').promises,
  module: () => ({ builtinModules: Object.keys(BUILTINS), createRequire }),
  path: () => path,
  perf_hooks: () => require('./perf_hooks.js'),
  process: () => require('./process.js'),
  timers: () => require('./timers.js'),
  'timers/promises': () => require('./timers-promises.js'),
  url: () => require('./url.js'),
  util: () => require('./util.js'),
};
const LACKING =
  /^(async_hooks|child_process|cluster|crypto|dgram|dns|http|http2|https|net|os|querystring|readline|stream|string_decoder|tls|tty|v8|vm|worker_threads|zlib)(\/|$)/;

/** @typedef {{ id: string, filename: string, path: string, exports: any, loaded: boolean }} Module */
/** @type {Record<string, Module>} */
const cache = Object.create(null);
/** @type {Module | undefined} */
let main;

/**
 * The name without its `node:`, if it is one of Node's own.
 * @param {string} specifier
 */
function builtinName(specifier) {
  const name = specifier.replace(/^node:/, '');
  if (Object.hasOwn(BUILTINS, name)) return name;
  if (name === specifier && !LACKING.test(name)) return undefined;
  throw withCode(
    new Error(`browsersim lacks Node's module '${name}'`),
    'ERR_UNKNOWN_BUILTIN_MODULE',
  );
}

/** @param {string} file */
function isFile(file) {
  const { code, mode } = binding.askSync('stat', file);
  return !code && new (require('./fs.js').Stats)(/** @type {any} */ ({ mode })).isFile();
}

/**
 * Without its byte order mark. Undefined if it cannot be read.
 * @param {string} file
 */
function readText(file) {
  const { code, contents } = binding.askSync('open', file);
  return code ? undefined : new TextDecoder().decode(contents);
}

/** @param {string} folder */
function* ancestorsOf(folder) {
  for (let each = folder; each !== '/'; each = path.dirname(each)) yield each;
}

/** @param {string} file */
function readJson(file) {
  try {
    return JSON.parse(readText(file) ?? 'null');
  } catch (error) {
    throw new SyntaxError(`${file}: ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * @param {string} start
 * @returns {string | undefined}
 */
function findFile(start) {
  const withEnding = (/** @type {string} */ stem) =>
    [stem, `${stem}.js`, `${stem}.json`, `${stem}/index.js`].find(isFile);
  const entry = readJson(`${start}/package.json`)?.main;
  return withEnding(entry && !isFile(`${start}.js`) ? path.resolve(start, entry) : start);
}

/**
 * Simplified: a package's entry is its `main`, and `exports` is not read.
 * @param {string} specifier
 * @param {string} folder That of the file which asks.
 */
function find(specifier, folder) {
  if (/^(\.\.?(\/|$)|\/)/.test(specifier)) return findFile(path.resolve(folder, specifier));
  for (const ancestor of ancestorsOf(folder)) {
    const file = findFile(path.join(ancestor, 'node_modules', specifier));
    if (file) return file;
  }
  return undefined;
}

/**
 * What its name, or else the nearest package.json, says that a file is.
 * @param {string} file
 * @returns {'module' | 'commonjs' | undefined}
 */
function declaredType(file) {
  if (file.endsWith('.mjs')) return 'module';
  if (!file.endsWith('.js')) return 'commonjs';
  for (const folder of ancestorsOf(path.dirname(file))) {
    const { code } = binding.askSync('stat', `${folder}/package.json`);
    if (code === 'EACCES') break;
    if (!code) return readJson(`${folder}/package.json`)?.type;
  }
  return undefined;
}

/**
 * Undefined if the file is an ES module, as declared or as its syntax shows.
 * @param {string} file
 */
function compile(file) {
  const type = declaredType(file);
  if (type === 'module') return undefined;
  const text = readText(file) ?? '';
  try {
    return binding.compile(text.replace(/^#!/, '//'), file);
  } catch (error) {
    if (!type && /\b(import|export|await)\b/.test(/** @type {Error} */ (error).message))
      return undefined;
    throw error;
  }
}

/** @param {string} filename */
const newModule = (filename) => ({
  id: filename,
  filename,
  path: path.dirname(filename),
  exports: {},
  loaded: false,
});

/**
 * @param {Module} module
 * @param {(...args: unknown[]) => void} body
 */
function run(module, body) {
  // In the cache before it runs, so that a cycle gets the exports as far as they have come.
  cache[module.filename] = module;
  try {
    body.call(
      module.exports,
      module.exports,
      createRequire(module.filename),
      module,
      module.filename,
      module.path,
    );
    module.loaded = true;
  } finally {
    if (!module.loaded) delete cache[module.filename];
  }
  return module.exports;
}

/** @param {string} file */
function load(file) {
  if (cache[file]) return cache[file].exports;
  const module = newModule(file);
  if (file.endsWith('.json'))
    return run(module, () => Object.assign(module, { exports: readJson(file) }));
  const body = compile(file);
  if (!body)
    throw withCode(new Error(`require() of ES Module ${file} not supported.`), 'ERR_REQUIRE_ESM');
  return run(module, body);
}

/** @param {string | URL} from */
function createRequire(from) {
  const name = String(from);
  const folder = path.dirname(
    name.startsWith('file:') ? require('./url.js').fileURLToPath(name) : name,
  );
  /** @type {Map<string, string>} */
  const found = new Map();
  /** @param {string} specifier */
  const resolve = (specifier) => {
    requireString(specifier, 'id');
    const file = builtinName(specifier)
      ? specifier
      : (found.get(specifier) ?? find(specifier, folder));
    if (!file) throw withCode(new Error(`Cannot find module '${specifier}'`), 'MODULE_NOT_FOUND');
    found.set(specifier, file);
    return file;
  };
  /** @param {string} specifier */
  const requireFromHere = (specifier) => {
    const file = resolve(specifier);
    const builtin = builtinName(file);
    return builtin ? BUILTINS[builtin]() : load(file);
  };
  return Object.assign(requireFromHere, { cache, main, resolve });
}

/**
 * Returns false, having done nothing, if the file is an ES module.
 * @param {string} file
 */
function runMain(file) {
  const body = compile(file);
  if (!body) return false;
  main = { ...newModule(file), id: '.' };
  run(main, body);
  return true;
}

module.exports = { BUILTINS, builtinName, compile, find, isFile, load, readText, runMain };
