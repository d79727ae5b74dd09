const source = `
  postMessage('start');
  await new Promise((resolve) => setTimeout(resolve, 50));
  onmessage = (e) => postMessage('got ' + e.data);
  postMessage('ready');`;
const worker = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })), { type: 'module' });
worker.onmessage = (e) => { console.log(e.data); if (e.data === 'ready') worker.postMessage('late'); };
worker.postMessage('early');
