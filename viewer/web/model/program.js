// A program, as in proto/viewer.proto, and its journey in a link.

/**
 * @typedef {{name: string, data: string}} ProgramFile Its bytes are in Base64.
 *
 * @typedef {object} Program
 * @property {ProgramFile[]} files
 * @property {string[]} pages
 * @property {string} actions
 * @property {string} routes
 * @property {string} loop
 * @property {Record<string, string>} set
 * @property {string} for
 * @property {string} seed
 */

// Unpacking stops here, so that a small link cannot fill the memory.
const MAX_LINKED_SIZE = 8 << 20;

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/** @param {string} base64 */
function fromBase64(base64) {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/** @param {string} text */
export function encode(text) {
  return toBase64(new TextEncoder().encode(text));
}

/** @param {string} base64 */
export function decode(base64) {
  return new TextDecoder().decode(fromBase64(base64));
}

/**
 * Null for a picture, or anything else that editing would spoil.
 * @param {ProgramFile} file
 */
export function textOf(file) {
  const text = decode(file.data);
  return text.includes('\0') || text.includes('\uFFFD') ? null : text;
}

/**
 * Fills in what a link or a saved file lacks.
 * @param {Partial<Program>} given @returns {Program}
 */
export function makeProgram(given) {
  return {
    files: (given.files ?? []).map(({ name, data }) => ({
      name: String(name),
      data: toBase64(fromBase64(data)),
    })),
    pages: (given.pages ?? []).map(String),
    actions: given.actions ?? '',
    routes: given.routes ?? '',
    loop: given.loop || 'browser',
    set: { ...given.set },
    for: given.for ?? '',
    seed: given.seed ?? '',
  };
}

/**
 * Gives each file its part, after files have come or gone or the loop has changed.
 * @param {Program} program
 */
export function assignParts(program) {
  const names = program.files.map((file) => file.name);
  /** @param {string[]} chosen @param {RegExp} pattern */
  const choose = (chosen, pattern) => {
    const fitting = names.filter((name) => pattern.test(name));
    const kept = chosen.filter((name) => fitting.includes(name));
    return kept.length > 0 ? kept : fitting.slice(0, 1);
  };
  const isNode = program.loop === 'node';
  const html = isNode ? [] : choose(program.pages, /\.html?$/i);
  program.pages = html.length > 0 ? html : choose(program.pages, /\.[cm]?js$/i);
  program.actions = isNode ? '' : (choose([program.actions], /\.actions$/)[0] ?? '');
  program.routes = isNode ? '' : (choose([program.routes], /\.toml$/)[0] ?? '');
}

/**
 * The file that a URL or a path in the trace stands for.
 * @param {Program} program @param {string} url
 */
export function fileAt(program, url) {
  const path = new URL(url.replace(/^(?!\w+:\/\/)\/?/, 'file:///')).pathname;
  /** @param {ProgramFile} file */
  const pathOf = (file) => new URL(`file:///${file.name}`).pathname;
  const byLength = program.files.toSorted((a, b) => b.name.length - a.name.length);
  return (
    byLength.find((file) => path.endsWith(pathOf(file))) ??
    byLength.findLast((file) => pathOf(file).endsWith(path))
  );
}

/** @param {Program} program */
export async function packProgram(program) {
  const json = new Blob([JSON.stringify(program)]).stream();
  const packed = new Response(json.pipeThrough(new CompressionStream('deflate-raw')));
  const base64 = toBase64(new Uint8Array(await packed.arrayBuffer()));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** @param {string} packed */
export async function unpackProgram(packed) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_LINKED_SIZE) output.error(new RangeError('too large'));
      else output.enqueue(chunk);
    },
  });
  const bytes = new Blob([fromBase64(packed.replaceAll('-', '+').replaceAll('_', '/'))]).stream();
  const json = bytes.pipeThrough(new DecompressionStream('deflate-raw')).pipeThrough(limit);
  return makeProgram(await new Response(json).json());
}

/**
 * FNV-1a: a short name for a long text.
 * @param {string} text
 */
export function hash(text) {
  let sum = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 0x01000193);
  return Math.imul(sum ^ (sum >>> 15), 0x2c1b3c6d) >>> 0;
}
