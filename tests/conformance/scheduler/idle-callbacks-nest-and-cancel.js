setTimeout(() => {
  const first = requestIdleCallback(() => {
    console.log('idle 1');
    Promise.resolve().then(() => console.log('microtask'));
    setTimeout(() => console.log('timer from idle'));
    scheduler.postTask(() => console.log('background from idle'), { priority: 'background' });
    requestIdleCallback(() => console.log('nested idle'));
    cancelIdleCallback(third);
  });
  requestIdleCallback(() => console.log('idle 2'));
  const third = requestIdleCallback(() => console.log('idle 3'));
  scheduler.postTask(() => console.log('background'), { priority: 'background' });
  console.log(first, third);
}, 100);
