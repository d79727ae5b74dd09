// A list of one delay runs all its due timers before the next list, whatever their deadlines.
const spin = (ms) => { const end = performance.now() + ms; while (performance.now() < end); };
setTimeout(() => console.log('due at 100'), 100);
setTimeout(() => console.log('due at 130'), 130);
spin(60);
setTimeout(() => console.log('due at 160'), 100);
spin(200);
