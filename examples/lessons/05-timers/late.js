const start = performance.now();
const elapsed = () => performance.now() - start;

setTimeout(() => {
  const ms = Math.floor(elapsed() / 10) * 10;
  console.log('timer after', ms, 'ms');
}, 10);

while (performance.now() < start + 100);
console.log('script done');
