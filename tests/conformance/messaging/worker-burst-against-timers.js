const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = (e) => { for (let i = 0; i < e.data; i++) postMessage(i); }'])));
worker.postMessage(1);
worker.onmessage = () => {
  worker.onmessage = (e) => { console.log('reply', e.data); setTimeout(() => console.log('timer from', e.data)); };
  setTimeout(() => console.log('timer 5'), 5);
  worker.postMessage(3);
  for (const end = performance.now() + 150; performance.now() < end;);
  setTimeout(() => console.log('timer 0'));
};
