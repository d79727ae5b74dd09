// Listeners go before the abort event; dependent signals are aborted first and told last.
const log = console.log;
const first = new AbortController();
const second = new AbortController();
const any = AbortSignal.any([first.signal, second.signal, first.signal]);
const nested = AbortSignal.any([any]);
const target = new EventTarget();
target.addEventListener('x', () => log('removed'), { signal: first.signal });
target.addEventListener('x', () => log('kept'), { signal: second.signal });
target.addEventListener('x', () => log('removed too'), { signal: first.signal, capture: true });
nested.onabort = () => log('nested', nested.reason);
any.onabort = () => log('any');
first.signal.onabort = (e) => {
  log('first', e.isTrusted, any.aborted, nested.aborted);
  target.dispatchEvent(new Event('x'));
};
first.abort('why');
first.abort('again');
second.abort();
log(second.signal.reason.name, second.signal.reason.message, AbortSignal.abort(null).reason === null);
try {
  AbortSignal.any([first.signal]).throwIfAborted();
} catch (error) {
  log('thrown', error);
}
for (const bad of [() => AbortSignal.timeout(-1), () => new AbortSignal(), () => target.addEventListener('x', log, { signal: null }),
  () => target.addEventListener('x', 5), () => target.addEventListener('x'), () => target.dispatchEvent({}), () => new Event()]) {
  try {
    bad();
  } catch (error) {
    log(error.name);
  }
}
setTimeout(() => log('timer 0'));
AbortSignal.timeout(0).onabort = ({ target }) => log(target.reason.name, target.reason.message);
setTimeout(() => log('timer 0 after'));
AbortSignal.any([AbortSignal.timeout(20)]).onabort = () => log('timeout 20');
setTimeout(() => log('timer 40'), 40);
