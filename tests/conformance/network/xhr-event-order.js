const run = (name, method, url, setUp = () => {}, body) => new Promise((resolve) => {
  const x = new XMLHttpRequest();
  const seen = [];
  x.onreadystatechange = () => { seen.push(x.readyState); queueMicrotask(() => seen.push('m')); };
  for (const type of ['loadstart', 'progress', 'load', 'error', 'abort', 'timeout', 'loadend']) {
    x.addEventListener(type, (e) => seen.push(`${type}(${e.loaded}/${e.total})`));
    x.upload.addEventListener(type, (e) => seen.push(`upload.${type}(${e.loaded}/${e.total})`));
  }
  x.addEventListener('loadend', () => setTimeout(() => { console.log(name, x.status, seen.join(' ')); resolve(); }));
  x.open(method, url, name !== 'sync');
  setUp(x);
  x.send(body);
  seen.push('sent');
});
(async () => {
  await run('get', 'GET', 'assets/hello.txt');
  await run('sync', 'GET', 'assets/hello.txt');
  await run('data', 'GET', 'data:,abc');
  await run('empty', 'GET', 'data:,');
  await run('blob', 'GET', 'assets/hello.txt', (x) => { x.responseType = 'blob'; });
  await run('post', 'POST', 'assets/hello.txt', undefined, 'body');
  await run('abort at headers', 'GET', 'assets/hello.txt', (x) => x.addEventListener('readystatechange', () => x.readyState === 2 && x.abort()));
})();
