const names = (list) => list.getEntries().map((e) => e.name).join();
const a = new PerformanceObserver((list) => { console.log('a', names(list)); queueMicrotask(() => console.log('microtask')); if (names(list) === 'n,m') performance.mark('inner'); });
const b = new PerformanceObserver((list) => console.log('b', names(list)));
a.observe({ entryTypes: ['mark', 'measure'] });
b.observe({ entryTypes: ['mark'] });
performance.mark('m');
performance.measure('n');
setTimeout(() => {
  new PerformanceObserver((list, _, options) => console.log('buffered', names(list), options.droppedEntriesCount)).observe({ type: 'mark', buffered: true });
  setTimeout(() => console.log('timer'));
  performance.mark("x");
  console.log(a.takeRecords().length);
  for (const run of [() => performance.measure('a', 'nope'), () => performance.mark('a', { startTime: -1 }), () => a.observe({ type: 'mark' }), () => a.observe({}), () => new PerformanceObserver()]) {
    try { run(); } catch (e) { console.log(e.name, e.message); }
  }
}, 100);
