setTimeout(async () => {
  setTimeout(() => console.log('timer'));
  scheduler.postTask(() => console.log('visible'));
  scheduler.postTask(() => console.log('blocking'), { priority: 'user-blocking' });
  onmessage = () => console.log('message');
  postMessage(0);
  for (let i = 0; i < 3; i++) { await scheduler.yield(); console.log('yield', i); }
}, 50);
