// An XMLHttpRequest decodes its response as asked, can be used again, and refuses calls in the wrong state.
const attempt = (label, run) => {
  try { console.log(label, JSON.stringify(run())); } catch (error) { console.log(label, error.name, error.message); }
};
const opened = (url, ...rest) => { const xhr = new XMLHttpRequest(); xhr.open('GET', url, ...rest); return xhr; };
const get = (url, prepare) => new Promise((resolve) => { const xhr = opened(url); prepare?.(xhr); xhr.onloadend = () => resolve(xhr); xhr.send(); });
(async () => {
  const fresh = new XMLHttpRequest();
  attempt('fresh', () => [fresh.readyState, fresh.status, fresh.response, fresh.responseURL, fresh.getAllResponseHeaders(), fresh.DONE, `${fresh.upload}`]);
  attempt('send', () => fresh.send());
  attempt('header', () => fresh.setRequestHeader('a', 'b'));
  for (const args of [['a b', '/'], ['TRACE', '/'], ['GET', 'http://']]) attempt('open', () => fresh.open(...args));
  attempt('name', () => opened('/').setRequestHeader('a b', 'c'));
  attempt('sync timeout', () => { opened('/', false).timeout = 5; });
  attempt('sync type', () => { opened('/', undefined).responseType = 'json'; });

  const text = await get('assets/accent.txt#part');
  attempt('text', () => [text.response, text.statusText, text.responseURL.endsWith('.txt'), text.getResponseHeader('CONTENT-length'), text.getResponseHeader('none')]);
  attempt('late', () => text.overrideMimeType('text/plain'));
  attempt('late', () => { text.withCredentials = true; });
  console.log((await get('assets/accent.txt', (x) => x.overrideMimeType('text/plain; charset=latin1'))).responseText);
  console.log((await get('assets/utf16.txt')).responseText, (await get('assets/bom.json', (x) => { x.responseType = 'json'; })).response.bom);
  const buffer = await get('assets/hello.txt', (x) => { x.responseType = 'arraybuffer'; x.responseType = 'unknown'; });
  attempt('buffer', () => [buffer.response.byteLength, buffer.response === buffer.response]);
  attempt('buffer', () => buffer.responseText);
  const { response: blob } = await get('assets/hello.txt', (x) => { x.responseType = 'blob'; });
  console.log(blob.size, blob.type);

  const again = opened('assets/hello.txt');
  again.onreadystatechange = () => console.log('state', again.readyState, again.responseText);
  again.addEventListener('load', () => { again.open('GET', 'assets/item.json'); again.send(); }, { once: true });
  again.send();
})();
