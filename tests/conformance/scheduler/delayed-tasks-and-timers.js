setTimeout(() => {
  setTimeout(() => console.log('timer 10'), 10);
  scheduler.postTask(() => console.log('visible 5'), { delay: 5 });
  scheduler.postTask(() => console.log('background 1'), { delay: 1, priority: 'background' });
  scheduler.postTask(() => console.log('blocking 20'), { delay: 20, priority: 'user-blocking' });
  AbortSignal.timeout(7).onabort = () => console.log('signal 7');
  AbortSignal.timeout(0).onabort = () => console.log('signal 0');
  requestIdleCallback((d) => console.log('idle', d.didTimeout), { timeout: 8 });
  scheduler.postTask(() => console.log('visible 10'), { delay: 10 });
  setTimeout(() => console.log('timer 0'));
  for (const end = performance.now() + 30; performance.now() < end;);
  scheduler.postTask(() => console.log('background'), { priority: 'background' });
}, 100);
