const fs = require('node:fs');

fs.readFile(__filename, () => {
  console.log('file');
  setTimeout(() => console.log('timeout'));
  setImmediate(() => console.log('immediate'));
  Promise.resolve().then(() => {
    console.log('promise');
  });
  process.nextTick(() => console.log('tick'));
});

console.log('script');
