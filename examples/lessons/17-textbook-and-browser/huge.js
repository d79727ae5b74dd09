setTimeout(() => console.log('50 ms'), 50);

const huge = 2 ** 32 + 100;
setTimeout(() => console.log('huge'), huge);
