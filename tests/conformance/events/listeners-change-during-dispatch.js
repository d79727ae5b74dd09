// A dispatch skips listeners that are removed meanwhile, and does not see those added.
const log = console.log;
const target = new EventTarget();
const late = () => log('late');
const third = () => log('third');
target.addEventListener('x', () => {
  log('once');
  target.removeEventListener('x', third);
  target.addEventListener('x', third);
  for (let i = 0; i < 50; i++) target.addEventListener(`other${i}`, late);
  target.addEventListener('x', late);
  target.dispatchEvent(new Event('x'));
  log('back');
}, { once: true });
target.addEventListener('x', () => log('second'));
target.addEventListener('x', third);
target.dispatchEvent(new Event('x'));

target.addEventListener('y', () => {
  log('capture');
  target.addEventListener('y', () => log('added for the bubble phase'));
}, true);
target.addEventListener('y', (e) => {
  e.preventDefault();
  log('passive', e.defaultPrevented);
}, { passive: true });
const event = new Event('y', { cancelable: true });
log(target.dispatchEvent(event), event.eventPhase, event.currentTarget === null, event.target === target, event.composedPath().length);

onerror = (message, file, line, column, error) => {
  log('onerror', error.name);
  return true;
};
target.addEventListener('z', {});
target.addEventListener('z', { handleEvent: 5 });
target.addEventListener('z', (e) => target.dispatchEvent(e));
target.dispatchEvent(new Event('z'));
addEventListener('wheel', (e) => e.preventDefault());
log('passive by default', dispatchEvent(new WheelEvent('wheel', { cancelable: true })));
