// The part of `fs` that reads. Each operation comes in Node's three styles.
'use strict';

const binding = require('./binding.js');
const { requireFunction, wrongType } = require('./errors.js');
const { resolve } = require('./path.js');

/** @typedef {string | URL} Path */
/** @typedef {string | { encoding?: string | null } | undefined} Options */
/** @typedef {{ syscall: string, ask: binding.Operation, convert(result: binding.FileResult, options: Options): any }} Operation */

const FILE_TYPE = 0o170000;
const REGULAR_FILE = 0o100000;
const DIRECTORY = 0o040000;

class Stats {
  /** @param {binding.FileResult} result */
  constructor({ mode, size, mtimeMs }) {
    this.mode = mode;
    this.size = size;
    this.mtimeMs = mtimeMs;
    this.mtime = new Date(mtimeMs);
  }
  isFile() {
    return (this.mode & FILE_TYPE) === REGULAR_FILE;
  }
  isDirectory() {
    return (this.mode & FILE_TYPE) === DIRECTORY;
  }
}

/** @type {Record<string, Operation>} */
const OPERATIONS = {
  readFile: {
    syscall: 'open',
    ask: 'open',
    convert({ contents }, options) {
      const bytes = require('./buffer.js').Buffer.from(contents);
      const encoding = typeof options === 'string' ? options : options?.encoding;
      return encoding ? bytes.toString(encoding) : bytes;
    },
  },
  readdir: { syscall: 'scandir', ask: 'scandir', convert: ({ names }) => names },
  stat: { syscall: 'stat', ask: 'stat', convert: (result) => new Stats(result) },
  access: { syscall: 'access', ask: 'stat', convert: () => undefined },
};

/** @param {Path} path */
function toText(path) {
  if (typeof path === 'string') return path;
  if (path instanceof URL) return require('./url.js').fileURLToPath(path);
  throw wrongType('path', 'of type string or an instance of Buffer or URL', path);
}

/**
 * @param {binding.FileResult} result
 * @param {string} syscall
 * @param {string} path
 */
function toError({ code, errno, description }, syscall, path) {
  if (code === 'EISDIR') {
    return Object.assign(new Error('EISDIR: illegal operation on a directory, read'), {
      errno,
      code,
      syscall: 'read',
    });
  }
  const why =
    code === 'EACCES' ? " (browsersim reads only under the script's folder, or --root)" : '';
  return Object.assign(new Error(`${code}: ${description}, ${syscall} '${path}'${why}`), {
    errno,
    code,
    syscall,
    path,
  });
}

/** @param {Operation} operation */
function inEachStyle({ syscall, ask, convert }) {
  /** @type {(path: Path, options?: Options) => any} */
  const sync = (path, options) => {
    const result = binding.askSync(ask, resolve(toText(path)));
    if (result.code) throw toError(result, syscall, toText(path));
    return convert(result, options);
  };
  /** @type {(path: Path, ...rest: any[]) => void} */
  const withCallback = (path, ...rest) => {
    const callback = rest.pop();
    requireFunction(callback, 'cb');
    binding.ask(ask, resolve(toText(path)), (result) =>
      result.code
        ? callback(toError(result, syscall, toText(path)))
        : callback(null, convert(result, rest[0])),
    );
  };
  /** @type {(path: Path, options?: Options) => Promise<any>} */
  const withPromise = (path, options) =>
    new Promise((fulfil, reject) =>
      withCallback(path, options, (/** @type {unknown} */ error, /** @type {unknown} */ value) =>
        error ? reject(error) : fulfil(value),
      ),
    );
  return { sync, withCallback, withPromise };
}

/** @type {Record<string, any>} */
const fs = {
  Stats,
  constants: { F_OK: 0, R_OK: 4 },
  existsSync: (/** @type {Path} */ path) => !binding.askSync('stat', resolve(toText(path))).code,
  promises: {},
};
for (const [name, operation] of Object.entries(OPERATIONS)) {
  const { sync, withCallback, withPromise } = inEachStyle(operation);
  fs[name] = withCallback;
  fs[`${name}Sync`] = sync;
  fs.promises[name] = withPromise;
}
module.exports = fs;
