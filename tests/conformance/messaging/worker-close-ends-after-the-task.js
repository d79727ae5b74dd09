const source = `
  onmessage = (e) => {
    postMessage('got ' + e.data);
    setTimeout(() => postMessage('timer'));
    Promise.resolve().then(() => postMessage('microtask'));
    close();
    postMessage('after close');
  };`;
const worker = new Worker(URL.createObjectURL(new Blob([source])));
worker.onmessage = (e) => console.log(e.data);
worker.postMessage(1);
worker.postMessage(2);
