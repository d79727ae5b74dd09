setTimeout(() => {
  console.log('timer 1');
  queueMicrotask(() => console.log('micro C'));
});

setTimeout(() => console.log('timer 2'));

queueMicrotask(() => {
  console.log('micro A');
  queueMicrotask(() => console.log('micro B'));
});

console.log('script');
