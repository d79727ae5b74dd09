Promise.resolve()
  .then(() => console.log('then 1'))
  .then(() => console.log('then 2'));

async function count() {
  console.log('await 0');
  await null;
  console.log('await 1');
  await null;
  console.log('await 2');
}

count();
console.log('script done');
