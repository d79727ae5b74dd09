// The events of an XMLHttpRequest and its upload, with their states, counts and the microtasks between them.
const progressTypes = ['loadstart', 'progress', 'load', 'error', 'abort', 'timeout', 'loadend'];
const counts = (e) => ('loaded' in e ? `(${e.loaded}/${e.lengthComputable ? e.total : '?'})` : '');
const run = (label, method, url, { body, upload, sync, abort } = {}) => new Promise((resolve) => {
  const xhr = new XMLHttpRequest();
  const log = [];
  for (const type of ['readystatechange', ...progressTypes]) {
    xhr.addEventListener(type, (e) => { log.push(`${type}:${xhr.readyState}${counts(e)}`); queueMicrotask(() => log.push('m')); });
    if (upload) xhr.upload.addEventListener(type, (e) => log.push(`upload.${type}${counts(e)}`));
  }
  const finish = () => setTimeout(() => resolve(console.log(`${label}:`, log.join(' '), xhr.status, xhr.responseText)));
  xhr.addEventListener('loadend', finish);
  xhr.open(method, url, !sync);
  try { xhr.send(body); } catch (error) { log.push(error.name, error.message, xhr.readyState); finish(); }
  log.push('sent');
  if (abort) xhr.abort();
});
(async () => {
  await run('get', 'GET', 'assets/hello.txt');
  await run('empty', 'GET', 'assets/empty.txt');
  await run('head', 'HEAD', 'assets/hello.txt');
  await run('post', 'POST', 'assets/hello.txt', { body: 'abc', upload: true });
  await run('post nothing', 'POST', 'assets/hello.txt', { body: '', upload: true });
  await run('abort post', 'POST', 'assets/hello.txt', { body: 'abc', upload: true, abort: true });
  await run('abort get', 'GET', 'assets/hello.txt', { upload: true, abort: true });
  await run('sync', 'GET', 'assets/hello.txt', { sync: true });
  await run('sync data', 'GET', 'data:,abc', { sync: true });
  await run('sync failure', 'GET', 'x:y', { sync: true });
  await run('failure', 'GET', 'x:y');
  await run('data', 'GET', 'data:,abc');
})();
