const steps = async (name, start) => {
  let count = 0, done = false;
  const chain = async () => { for (; count < 20 && !done; count++) await 0; };
  const timer = new Promise((resolve) => setTimeout(() => { console.log(name, done ? 'before the timer' : 'after the timer'); resolve(); }));
  const work = start().then(() => { done = true; console.log(name, count < 20 ? `tick ${count}` : 'in a task'); });
  chain();
  await Promise.all([timer, work]);
};
setTimeout(async () => {
  await steps('response text', () => new Response('a').text());
  await steps('response json', () => new Response('1').json());
  await steps('empty response', () => new Response().text());
  await steps('response buffer', () => new Response(new Uint8Array(2)).arrayBuffer());
  await steps('response blob', () => new Response('a').blob());
  await steps('response reader', () => new Response('a').body.getReader().read());
  await steps('request text', () => new Request('/', { method: 'POST', body: 'a' }).text());
  await steps('blob text', () => new Blob(['a']).text());
  await steps('empty blob', () => new Blob([]).text());
  await steps('bad fetch', () => fetch('http://[').catch(() => {}));
  await steps('aborted fetch', () => fetch('/', { signal: AbortSignal.abort() }).catch(() => {}));
}, 100);
