// Streams refuse what their state forbids, count chunks by their strategy, and carry text that is split anywhere.
const attempt = async (label, run) => {
  try { console.log(label, JSON.stringify(await run())); } catch (error) { console.log(label, error.name, error.message); }
};
const streamOf = (...chunks) => new ReadableStream({ start(c) { chunks.forEach((chunk) => c.enqueue(chunk)); c.close(); } });
const all = async (stream) => { const chunks = []; for await (const chunk of stream) chunks.push(chunk); return chunks; };
const controllerOf = (strategy) => { let controller; new ReadableStream({ start(c) { controller = c; } }, strategy); return controller; };
(async () => {
  const locked = new ReadableStream();
  const reader = locked.getReader();
  for (const method of ['getReader', 'cancel', 'tee']) await attempt(method, () => locked[method]());
  await attempt('pipeTo', () => locked.pipeTo(new WritableStream()));
  reader.releaseLock();
  await attempt('released', () => reader.read());
  for (const end of ['close', 'error']) {
    const controller = controllerOf();
    controller[end]();
    await attempt(end, () => controller.desiredSize);
    await attempt(end, () => controller.enqueue(1));
    await attempt(end, () => controller.close());
  }
  await attempt('mark', () => new ReadableStream({}, { highWaterMark: -1 }));
  await attempt('size', () => controllerOf({ size: () => NaN }).enqueue(1));
  await attempt('bytes', () => { const c = controllerOf(new ByteLengthQueuingStrategy({ highWaterMark: 10 })); c.enqueue(new Uint8Array(4)); return c.desiredSize; });
  await attempt('count', () => { const c = controllerOf(new CountQueuingStrategy({ highWaterMark: 10 })); c.enqueue(0); return c.desiredSize; });
  await attempt('writer', () => { const s = new WritableStream(); s.getWriter(); s.getWriter(); });
  await attempt('closing', () => { const w = new WritableStream().getWriter(); w.close(); return w.write(1); });
  await attempt('decode', () => all(streamOf(...[[0xf0, 0x9f], [0x98, 0x80, 0x61], [0xe2]].map((b) => new Uint8Array(b))).pipeThrough(new TextDecoderStream())));
  await attempt('encode', async () => (await all(streamOf('a\ud83d', '\ude00', '\ud83d').pipeThrough(new TextEncoderStream()))).map(String));
  await attempt('fetched', async () => (await all((await fetch('assets/accent.txt')).body.pipeThrough(new TextDecoderStream()))).join(''));
  await attempt('terminate', () => all(streamOf(1, 2, 3).pipeThrough(new TransformStream({ transform(n, c) { if (n < 3) c.enqueue(n); else c.terminate(); } }))));
  await attempt('failure', () => all(streamOf(1).pipeThrough(new TransformStream({ transform() { throw new RangeError('mine'); } }))));
  await attempt('long', async () => (await new Response(streamOf(...Array.from({ length: 20000 }, () => new Uint8Array(1)))).arrayBuffer()).byteLength);
})();
