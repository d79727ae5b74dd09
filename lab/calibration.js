// What `browsersim calibrate` runs in a browser. The machine may be busy, so each figure is the
// least of several rounds.

const ROUNDS = 15;
const ELEMENTS = 2000;
const KIB = 256;

/**
 * Milliseconds for each of the `count` things that `work` does.
 * @param {number} count
 * @param {(count: number) => unknown} work
 * @param {() => unknown} [prepare]
 */
async function least(count, work, prepare) {
  let best = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    await new Promise((resolve) => setTimeout(resolve));
    prepare?.();
    const start = performance.now();
    await work(count);
    best = Math.min(best, performance.now() - start);
  }
  return best / count;
}

/**
 * Sends a message `count` times, each when the one before has come.
 * @param {{postMessage(message: string): void}} sender
 * @param {{onmessage: ((event: MessageEvent) => void) | null}} receiver
 * @param {string} message
 * @returns {(count: number) => Promise<void>}
 */
const relay = (sender, receiver, message) => (count) =>
  new Promise((resolve) => {
    let left = count;
    receiver.onmessage = () => (--left > 0 ? sender.postMessage(message) : resolve());
    sender.postMessage(message);
  });

async function measureScript() {
  const nothing = () => {};
  const element = document.createElement('div');
  return {
    task: await least(2000, (count) => {
      for (let i = 1; i < count; i++) setTimeout(nothing);
      return new Promise((resolve) => setTimeout(resolve));
    }),
    callback: await least(50000, (count) => {
      let promise = Promise.resolve();
      for (let i = 0; i < count; i++) promise = promise.then(nothing);
      return promise;
    }),
    dom_call: await least(80000, (count) => {
      for (let i = 0; i < count; i += 4) {
        element.setAttribute('title', i % 8 ? 'a' : 'b');
        element.getAttribute('title');
        element.appendChild(element.firstChild ?? document.createElement('b'));
      }
    }),
    clock_read: await least(20000, (count) => {
      for (let i = 0; i < count; i++) performance.now();
    }),
  };
}

// A round trip is two hops, and a task at each end.
async function measureMessages(/** @type {number} */ task) {
  const echo = new Blob(['onmessage = (event) => postMessage(event.data)']);
  const worker = new Worker(URL.createObjectURL(echo));
  const trip = await least(100, relay(worker, worker, ''));
  // Chromium sends these by way of the browser process.
  const [sender, receiver] = [new BroadcastChannel('c'), new BroadcastChannel('c')];
  const small = await least(100, relay(sender, receiver, ''));
  const large = await least(10, relay(sender, receiver, 'x'.repeat(KIB * 1024)));
  return {
    thread_hop: trip / 2 - task,
    message: (small - task) / 2,
    message_kib: (large - small) / 2 / KIB,
  };
}

async function measureDocument() {
  const list = document.body.appendChild(document.createElement('div'));
  const rows = '<p class="row">A line of text</p>'.repeat(ELEMENTS);
  const fill = () => {
    list.innerHTML = rows;
  };
  const style = () => getComputedStyle(list.lastElementChild ?? list).color;
  const empty = () => list.replaceChildren();
  // Each row is an element and a text node, and so two boxes.
  const costs = {
    parse: await least(2 * ELEMENTS, fill, empty),
    style: await least(ELEMENTS, style, fill),
    layout: await least(
      2 * ELEMENTS,
      () => list.offsetHeight,
      () => [fill(), style()],
    ),
  };
  list.remove();
  return costs;
}

// biome-ignore lint/correctness/noUnusedVariables: the command calls it
async function measure() {
  const script = await measureScript();
  const costs = {
    ...script,
    ...(await measureMessages(script.task)),
    ...(await measureDocument()),
  };
  console.log(`costs ${JSON.stringify(costs)} end`);
}

// A page cannot time paint, raster and compose, so those are read from a trace of these frames.
// biome-ignore lint/correctness/noUnusedVariables: the command calls it
async function drawFrames(/** @type {number} */ cells, /** @type {number} */ frames) {
  const cell = '<div style="float:left; width:78px; height:38px; background:inherit">Text</div>';
  document.body.innerHTML = cell.repeat(cells);
  for (let frame = 0; frame < frames; frame++) {
    document.body.style.background = `hsl(${frame * 7} 60% 80%)`;
    await new Promise(requestAnimationFrame);
  }
  console.log('costs {} end');
}
