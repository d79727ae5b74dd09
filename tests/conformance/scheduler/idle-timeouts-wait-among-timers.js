setTimeout(() => {
requestIdleCallback((d) => console.log('none', d.didTimeout));
requestIdleCallback((d) => console.log('30', d.didTimeout), { timeout: 30 });
requestIdleCallback((d) => console.log('10', d.didTimeout), { timeout: 10 });
setTimeout(() => console.log('timer 25'), 25); setTimeout(() => console.log('timer 0'));
for (const e = performance.now() + 60; performance.now() < e;);
}, 100);
