requestAnimationFrame(() => console.log('frame'));

setTimeout(() => console.log('timer'), 5);

queueMicrotask(() => console.log('microtask'));
