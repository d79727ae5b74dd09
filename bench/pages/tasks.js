// How fast the event loop turns. Each benchmark returns a value that depends on all of its work
// having been done, in order.

/**
 * @param {number} hash
 * @param {number} value
 */
const mix = (hash, value) => (Math.imul(hash, 31) + value) | 0;

/**
 * Queues many callbacks at once, and waits for the last.
 * @param {number} count
 * @param {(callback: () => void) => void} queue
 */
function queueMany(count, queue) {
  return new Promise((resolve) => {
    let hash = 0;
    for (let i = 1; i <= count; i++) {
      queue(() => {
        hash = mix(hash, i);
        if (i === count) resolve(hash);
      });
    }
  });
}

/** @param {number} count */
const timers = (count) => queueMany(count, (callback) => setTimeout(callback, 0));

/** @param {number} count */
const microtasks = (count) => queueMany(count, (callback) => queueMicrotask(callback));

/**
 * Each message is sent by the handler of the one before.
 * @param {number} count
 */
function messages(count) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    let hash = 0;
    port1.onmessage = ({ data }) => {
      hash = mix(hash, data);
      if (data === count) resolve(hash);
      else port2.postMessage(data + 1);
    };
    port2.postMessage(1);
  });
}

/** @param {number} count */
function promises(count) {
  let chain = Promise.resolve(0);
  for (let i = 1; i <= count; i++) chain = chain.then((hash) => mix(hash, i));
  return chain;
}

/** @param {number} count */
async function awaits(count) {
  let hash = 0;
  for (let i = 1; i <= count; i++) hash = mix(hash, await i);
  return hash;
}

Object.assign(globalThis, { timers, microtasks, messages, promises, awaits });
