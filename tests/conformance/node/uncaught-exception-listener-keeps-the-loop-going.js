// With an uncaughtException listener, a throw ends only its own callback, in every queue.
process.on('uncaughtException', (error, origin) => console.log('caught', error.message.length > 20 ? error.code : error.message, origin));
process.on('exit', (code) => {
  console.log('exit', code);
  Promise.resolve().then(() => console.log('promise in exit'));
  process.nextTick(() => console.log('tick in exit'));
});
const fail = (text) => () => { throw new Error(text); };
let beats = 0;
const interval = setInterval(() => {
  if (++beats === 2) { clearInterval(interval); setTimeout(rest, 20); }
  throw new Error(`beat ${beats}`);
}, 10);
function rest() {
  setImmediate(fail('immediate'));
  setImmediate(() => {
    console.log('next immediate');
    queueMicrotask(fail('microtask'));
    queueMicrotask(() => console.log('next microtask'));
    setTimeout(() => Promise.reject(new Error('rejected')), 10);
    setTimeout(() => Promise.reject('plain'), 40);
  });
}
