// Every callback of a frame gets the same time, and one that throws does not stop the rest.
addEventListener('error', (event) => { event.preventDefault(); console.log('error', event.error.message); });
const times = [];
requestAnimationFrame(function (time) {
  times.push(time);
  console.log('arguments', arguments.length, 'not in the future', time <= performance.now());
  const end = performance.now() + 30;
  while (performance.now() < end);
  throw new Error('first');
});
requestAnimationFrame((time) => {
  console.log('same time', time === times[0]);
  requestAnimationFrame((next) => console.log('next is later', next > time));
});
try { requestAnimationFrame('text'); } catch (error) { console.log(error.name); }
console.log(typeof cancelAnimationFrame(12345), requestAnimationFrame.length);
