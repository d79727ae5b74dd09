// Each kind of read settles in a microtask, in a task queued at once, or behind the tasks queued after it.
function probe(label, start) {
  return new Promise((resolve) => {
    let ticks = 0;
    let timers = 0;
    setTimeout(() => timers++);
    const promise = start();
    setTimeout(() => timers++);
    const report = () => { console.log(label, timers ? `after ${timers} timers` : `after ${ticks} ticks`); setTimeout(resolve, 1); };
    promise.then(report, report);
    const tick = () => { if (++ticks < 30) queueMicrotask(tick); };
    queueMicrotask(tick);
  });
}
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const streamOf = (text) => new ReadableStream({ start(c) { c.enqueue(new TextEncoder().encode(text)); c.close(); } });
const xhr = (url) => new Promise((resolve) => { const x = new XMLHttpRequest(); x.open('GET', url); x.onloadend = resolve; x.send(); });
const busy = (ms) => { const end = performance.now() + ms; while (performance.now() < end); };
(async () => {
  await sleep(20);
  for (const form of ['text', 'json', 'arrayBuffer', 'blob', 'formData']) await probe(form, () => new Response('1')[form]());
  await probe('no body', () => new Response().text());
  await probe('empty body', () => new Response('').text());
  await probe('used body', () => { const r = new Response('a'); r.text(); return r.text(); });
  await probe('blob body', () => new Response(new Blob(['a'])).text());
  await probe('stream body', () => new Response(streamOf('a')).text());
  await probe('cloned body', () => new Response('a').clone().text());
  await probe('reader', () => new Response('a').body.getReader().read());
  await probe('blob.text', () => new Blob(['a']).text());
  await probe('data: fetch', () => fetch('data:,a'));
  await probe('bad data: fetch', () => fetch('data:;base64,*'));
  await probe('data: xhr', () => xhr('data:,a'));
  await probe('blob: fetch', () => fetch(URL.createObjectURL(new Blob(['a']))));
  await probe('unknown scheme', () => fetch('x:a'));
  await probe('fetch', () => fetch('assets/hello.txt'));
  await probe('fetch before long work', () => { const p = fetch('assets/hello.txt'); busy(150); return p; });
  let response = await fetch('data:,a');
  await probe('data: body', () => response.text());
  response = await fetch('assets/hello.txt');
  await probe('body at once', () => response.text());
  response = await fetch('assets/hello.txt');
  await sleep(100);
  await probe('body later', () => response.text());
  response = await fetch('assets/hello.txt');
  await sleep(100);
  await probe('reader later', () => response.body.getReader().read());
})();
