async function wrapped() {
  return Promise.resolve('promise');
}

async function plain() {
  return 'value';
}

wrapped().then((text) => console.log(text));
plain().then((text) => console.log(text));

Promise.resolve()
  .then(() => console.log('tick 1'))
  .then(() => console.log('tick 2'))
  .then(() => console.log('tick 3'));
