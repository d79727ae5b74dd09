const block = (ms) => { for (const end = performance.now() + ms; performance.now() < end;); };
setTimeout(() => {
  new PerformanceObserver((list) => console.log(list.getEntries().map((e) => e.entryType).join())).observe({ entryTypes: ['longtask', 'long-animation-frame'] });
  requestAnimationFrame(() => { document.body.append('text'); block(60); });
}, 300);
