// WebAssembly's promises. The engine's own would finish on a thread that the virtual clock cannot
// see, so these compile at once and answer in a later task. internal/recent_builtins.cc puts them
// in place.
'use strict';

/** @typedef {WebAssembly.Imports | undefined} Imports */

const nextTask = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(0);
  });

/** @param {BufferSource} bytes */
async function compile(bytes) {
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    await nextTask();
  }
}

/**
 * @param {BufferSource | WebAssembly.Module} source
 * @param {Imports} imports
 */
async function instantiate(source, imports) {
  if (source instanceof WebAssembly.Module) return new WebAssembly.Instance(source, imports);
  const compiled = await compile(source);
  return { module: compiled, instance: new WebAssembly.Instance(compiled, imports) };
}

/** @param {Response | Promise<Response>} source */
async function bytesOf(source) {
  const response = await source;
  if (!response.ok || response.headers.get('Content-Type') !== 'application/wasm') {
    throw new TypeError(
      "Incorrect response. Expected a successful one of type 'application/wasm'.",
    );
  }
  return response.arrayBuffer();
}

module.exports = {
  WebAssembly: {
    compile,
    instantiate,
    /** @param {Response | Promise<Response>} source */
    compileStreaming: async (source) => compile(await bytesOf(source)),
    /** @type {(source: Response | Promise<Response>, imports: Imports) => Promise<unknown>} */
    instantiateStreaming: async (source, imports) => instantiate(await bytesOf(source), imports),
  },
};
