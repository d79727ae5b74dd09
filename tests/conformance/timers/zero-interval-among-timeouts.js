let n = 0;
const id = setInterval(() => { console.log('interval', ++n); setTimeout(() => console.log('timeout', n)); if (n === 4) clearInterval(id); });
setTimeout(() => console.log('first'));
