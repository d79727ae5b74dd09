setTimeout(() => {
  setTimeout(() => { console.log('first'); setTimeout(() => console.log('set by the first')); }, 10);
  setTimeout(() => console.log('second'), 10);
}, 50);
