const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = () => { postMessage(1); postMessage(2); }; postMessage(0)'])));
worker.onmessage = (e) => {
  console.log('reply', e.data);
  if (e.data !== 0) return;
  setTimeout(() => console.log('timer 0 before'));
  setTimeout(() => console.log('timer 5 before'), 5);
  worker.postMessage(0);
  for (const end = performance.now() + 80; performance.now() < end;);
  setTimeout(() => console.log('timer 0 after'));
};
