// A body of any kind can be read in any form, once.
const attempt = (label, run) => run().then(
  (value) => console.log(label, JSON.stringify(value)), (error) => console.log(label, error.name, error.message));
const streamOf = (...chunks) => new ReadableStream({ start(c) { chunks.forEach((chunk) => c.enqueue(chunk)); c.close(); } });
(async () => {
  const encode = (text) => new TextEncoder().encode(text);
  for (const body of ['é', 5, {}, encode('abc').subarray(1), new Blob(['b']), new URLSearchParams({ a: 'b c' }), streamOf(encode('s'), encode('t')), null]) {
    await attempt('text', () => new Response(body).text());
  }
  await attempt('not bytes', () => new Response(streamOf('s')).text());
  await attempt('errored', () => new Response(new ReadableStream({ pull(c) { c.error(new RangeError('mine')); } })).text());
  await attempt('bom', async () => [await (await fetch('assets/bom.json')).json(), escape(await (await fetch('assets/utf16.txt')).text())]);
  await attempt('blob', async () => { const blob = await (await fetch('assets/hello.txt')).blob(); return [blob.size, blob.type]; });
  await attempt('blob type', async () => (await new Response('a').blob()).type);
  await attempt('bytes', async () => [...await new Response('ab').bytes()]);

  const form = new FormData();
  form.append('a"\n', 'x\ny');
  form.append('f', new File(['data'], 'n.txt', { type: 'text/plain' }));
  form.append('f', new Blob(['raw']));
  const response = new Response(form);
  const boundary = response.headers.get('content-type').split('boundary=')[1];
  await attempt('multipart', async () => [boundary.length, (await response.clone().text()).replaceAll(boundary, 'B')]);
  const entries = async (data) => Promise.all([...data].map(async ([name, v]) => [name, v.name ? [v.name, v.type, await v.text()] : v]));
  await attempt('round trip', async () => (await entries(await response.formData())).slice(1));
  await attempt('urlencoded', async () => entries(await new Response(new URLSearchParams('a=1&a=é')).formData()));
  await attempt('no form', () => new Response('a').formData());

  const used = new Response('a');
  used.text();
  console.log(used.bodyUsed, used.body.locked);
  await attempt('twice', () => used.text());
  await attempt('clone', async () => used.clone());
  const locked = new Response('a');
  const reader = locked.body.getReader();
  await attempt('locked', () => locked.text());
  reader.releaseLock();
  await attempt('released', async () => [locked.bodyUsed, await locked.text()]);

  const fetched = await fetch('assets/hello.txt');
  const { body } = fetched;
  const copy = fetched.clone();
  await attempt('teed', async () => [body.locked, fetched.body === body, await fetched.text(), await copy.text()]);
  await attempt('iterated', async () => { let size = 0; for await (const chunk of (await fetch('assets/item.json')).body) size += chunk.length; return size; });
  await attempt('cancelled', async () => { const r = await fetch('assets/item.json'); await r.body.cancel(); return r.bodyUsed; });
  await attempt('head', async () => { const r = await fetch('assets/hello.txt', { method: 'HEAD' }); return [r.body === null, await r.text(), r.headers.get('content-length')]; });
  await attempt('post', async () => { const r = new Request('assets/hello.txt', { method: 'POST', body: 'x' }); return [(await fetch(r)).status, r.bodyUsed]; });
  for (const reason of [undefined, new Error('why')]) {
    for (const read of [(r) => r.text(), (r) => r.body.getReader().read()]) {
      const controller = new AbortController();
      const aborted = await fetch('assets/hello.txt', { signal: controller.signal });
      controller.abort(reason);
      await attempt('aborted', () => read(aborted));
    }
  }
  for (const url of ['x:y', 'http://', 'data:no-comma', 'blob:nothing']) await attempt(url, () => fetch(url));
})();
