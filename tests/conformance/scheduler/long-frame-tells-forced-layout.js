const block = (ms) => { for (const end = performance.now() + ms; performance.now() < end;); };
new PerformanceObserver((list) => {
  for (const { sourceFunctionName: name, forcedStyleAndLayoutDuration: forced } of list.getEntries().flatMap((e) => e.scripts)) {
    if (name) console.log(name, forced > 0);
  }
}).observe({ type: 'long-animation-frame' });
setTimeout(function reads() { document.body.innerHTML = '<p>Some text</p>'.repeat(300); document.body.offsetHeight; block(60); }, 100);
setTimeout(function writes() { document.body.innerHTML = ''; block(60); }, 600);
