new PerformanceObserver((list) => console.log('long tasks', list.getEntries().filter((e) => e.startTime > 250).length)).observe({ type: 'longtask' });
setTimeout(() => {
  setTimeout(() => { console.log('timer 1'); setTimeout(() => console.log('timer 2')); });
  for (const end = performance.now() + 70; performance.now() < end;);
}, 300);
