const attempt = async (name, run) => { try { console.log(name, `${await run()}`); } catch (e) { console.log(name, e.name, e.message); } };
const get = () => fetch('assets/hello.txt');
(async () => {
  await attempt('twice', async () => { const r = await get(); await r.text(); return r.text(); });
  await attempt('locked', async () => { const r = await get(); r.body.getReader(); return r.json(); });
  await attempt('clone used', async () => { const r = await get(); r.text(); return r.clone(); });
  await attempt('scheme', () => fetch('nope://a'));
  await attempt('get body', () => fetch('/', { body: 'a' }));
  await attempt('immutable', async () => (await get()).headers.set('a', 'b'));
  await attempt('status', () => new Response('', { status: 99 }));
  await attempt('header', () => new Headers({ 'a b': 1 }));
  await attempt('fields', async () => { const r = await fetch('none'); return [r.ok, r.status, r.statusText, r.type, r.redirected, r.headers.get('content-type'), await r.text()]; });
  await attempt('timeout', () => { const signal = AbortSignal.timeout(0); return new Promise((r) => { signal.onabort = r; }).then(() => fetch('/', { signal })); });
  await attempt('decoded', async () => { let s = ''; for await (const c of (await get()).body.pipeThrough(new TextDecoderStream())) s += c; return s.trim(); });
  await attempt('beacon', () => navigator.sendBeacon('none', 'a'));
  await attempt('request used', async () => { const r = new Request('none', { method: 'POST', body: 'a' }); await fetch(r); return fetch(r); });
})();
