const probe = (name) => new Promise((resolve) => {
  let order = '';
  scheduler.postTask(() => { order += 'task '; });
  scheduler.yield().then(() => { order += 'yield '; });
  setTimeout(() => { console.log(name, order); resolve(); }, 20);
});
const inBackground = (run) => new Promise((resolve) => scheduler.postTask(() => run(resolve), { priority: 'background' }));
(async () => {
  await inBackground((done) => done(probe('direct')));
  await inBackground((done) => queueMicrotask(() => done(probe('queueMicrotask'))));
  await inBackground((done) => setTimeout(() => done(probe('setTimeout'))));
  await inBackground((done) => requestAnimationFrame(() => done(probe('frame'))));
  await inBackground((done) => fetch('data:,').then(() => done(probe('fetch'))));
  await inBackground((done) => scheduler.postTask(() => done(probe('inner task'))));
  await inBackground((done) => { const t = new EventTarget(); t.addEventListener('x', () => done(probe('listener'))); t.dispatchEvent(new Event('x')); });
  await inBackground((done) => { const n = new Text(); new MutationObserver(() => done(probe('mutation'))).observe(n, { characterData: true }); n.data = 1; });
  await inBackground((done) => { const c = new MessageChannel(); c.port1.onmessage = () => done(probe('port')); c.port2.postMessage(0); });
  let open; const gate = new Promise((resolve) => { open = resolve; });
  const waiting = gate.then(() => probe('resolved from background'));
  await inBackground((done) => { open(); done(waiting); });
  await new Promise((done) => requestIdleCallback(() => done(probe('idle'))));
})();
