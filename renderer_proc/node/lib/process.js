'use strict';

const binding = require('./binding.js');
const EventEmitter = require('./events.js');

// The release whose behaviour this follows.
const VERSION = '20.20.0';
const NANOSECONDS_PER_SECOND = 1e9;

const nanoseconds = () => Math.round(performance.now() * 1e6);

/** @param {[number, number]} [since] */
function hrtime(since = [0, 0]) {
  const elapsed = nanoseconds() - since[0] * NANOSECONDS_PER_SECOND - since[1];
  return [Math.floor(elapsed / NANOSECONDS_PER_SECOND), elapsed % NANOSECONDS_PER_SECOND];
}
hrtime.bigint = () => BigInt(nanoseconds());

/** @param {1 | 2} fd */
const outputStream = (fd) => ({
  fd,
  /**
   * @param {string | Uint8Array} chunk
   * @param {unknown[]} rest An encoding, a callback, or both.
   */
  write(chunk, ...rest) {
    binding.write(fd === 2, typeof chunk === 'string' ? chunk : new TextDecoder().decode(chunk));
    const callback = rest.at(-1);
    if (typeof callback === 'function') binding.nextTick(callback);
    return true;
  },
});

const process = Object.assign(Object.create(EventEmitter.prototype), {
  argv: ['node', binding.scriptPath()],
  cwd: binding.cwd,
  // The script sees nothing of the machine that runs it.
  env: {},
  exitCode: undefined,
  hrtime,
  nextTick: binding.nextTick,
  platform: 'linux',
  stderr: outputStream(2),
  stdout: outputStream(1),
  uptime: () => performance.now() / 1000,
  version: `v${VERSION}`,
  versions: { node: VERSION },
  [Symbol.toStringTag]: 'process',

  /** @param {number} [code] */
  exit(code) {
    if (code !== undefined) process.exitCode = code;
    binding.exit();
  },

  /**
   * @param {string | Error} warning
   * @param {string | { type?: string, code?: string }} [options]
   */
  emitWarning(warning, options) {
    const { type = 'Warning', code } =
      typeof options === 'string' ? { type: options, code: undefined } : (options ?? {});
    const error =
      warning instanceof Error
        ? warning
        : Object.assign(new Error(warning), { name: type }, code && { code });
    binding.nextTick(() => {
      binding.write(true, `(node) ${error.name}: ${error.message}\n`);
      process.emit('warning', error);
    });
  },
});

binding.setProcess(process);
module.exports = process;
