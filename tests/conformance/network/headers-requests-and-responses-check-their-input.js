// Headers, Request and Response normalise what they are given, and refuse what is invalid with Chromium's messages.
const attempt = (label, run) => {
  try { console.log(label, JSON.stringify(run())); } catch (error) { console.log(label, error.name, error.message); }
};
const headers = new Headers([['B', ' 1 '], ['a', 'é'], ['b', '2'], ['Set-Cookie', 'x'], ['set-cookie', 'y']]);
attempt('sorted', () => [[...headers], headers.get('B'), headers.get('none'), headers.getSetCookie(), `${headers}`]);
for (const init of [{ 'a b': 1 }, { a: 'x\ny' }, { a: '€' }, [['a']], null]) attempt('headers', () => new Headers(init));
attempt('get', () => headers.get(''));
attempt('forbidden', () => [...new Request('/', { headers: { Cookie: 1, 'Sec-X': 1, Host: 1, 'X-Fine': 1 } }).headers]);
attempt('no-cors', () => [...new Request('/', { mode: 'no-cors', headers: { Accept: 'a', 'X-A': 1, 'Content-Type': 'application/json' } }).headers]);
attempt('immutable', () => Response.error().headers.set('a', 'b'));

const describe = (r) => [r.method, new URL(r.url).hash, r.mode, r.credentials, r.cache, r.redirect, r.headers.get('content-type'), r.signal.aborted];
attempt('defaults', () => describe(new Request('a#b')));
attempt('options', () => describe(new Request('a', { method: 'post', body: 'x', cache: 'reload', credentials: 'omit', redirect: 'manual', signal: AbortSignal.abort() })));
attempt('patch', () => describe(new Request('a', { method: 'patch', body: new URLSearchParams('a=1') })));
for (const init of [
  { method: 'a b' }, { method: 'trace' }, { body: 'x' }, { mode: 'navigate' }, { mode: 'no-cors', method: 'PUT' },
  { cache: 'only-if-cached' }, { method: 'POST', body: new ReadableStream() },
]) attempt('request', () => new Request('a', init));
attempt('url', () => new Request('http://'));
attempt('credentials', () => new Request('http://u:p@a/'));
const first = new Request('a', { method: 'PUT', body: 'x', headers: { a: 1 } });
const second = new Request(first);
attempt('moved', () => [first.bodyUsed, second.bodyUsed, second.method, [...second.headers]]);
attempt('again', () => new Request(first));
attempt('clone', () => first.clone());

const parts = (r) => [r.type, r.status, r.statusText, r.ok, r.url, r.body === null, [...r.headers]];
attempt('empty', () => parts(new Response()));
attempt('typed', () => parts(new Response(new Blob([], { type: 'A/b' }), { status: 404, statusText: 'No', headers: { 'Set-Cookie': 'a' } })));
attempt('json', () => parts(Response.json({ a: 1 }, { status: 201 })));
attempt('error', () => parts(Response.error()));
attempt('redirect', () => parts(Response.redirect('http://a/b', 307)));
for (const init of [{ status: 199 }, { status: 204 }, { statusText: '\n' }]) attempt('response', () => new Response('x', init));
attempt('json', () => Response.json(undefined));
attempt('redirect', () => Response.redirect('a', 200));
