let beats = 0;
const interval = setInterval(() => beats++, 100);

document.onvisibilitychange = () => {
  if (document.hidden) {
    console.log('hidden');
    beats = 0;
    requestAnimationFrame(() => {
      console.log('frame');
    });
  } else {
    console.log('visible after', beats, 'beats');
    clearInterval(interval);
  }
};
