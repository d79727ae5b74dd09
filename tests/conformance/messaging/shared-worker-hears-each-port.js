const url = URL.createObjectURL(new Blob([`
  const ports = [];
  onconnect = ({ ports: [port] }) => { ports.push(port); port.onmessage = (e) => ports.forEach((p) => p.postMessage(e.data + ' of ' + ports.length)); };
`]));
const a = new SharedWorker(url);
a.port.onmessage = (e) => {
  console.log('a', e.data);
  if (!e.data.startsWith('one')) return;
  const b = new SharedWorker(url);
  b.port.addEventListener('message', (e) => console.log('b', e.data));
  b.port.postMessage('two');
  setTimeout(() => b.port.start(), 200);
};
a.port.postMessage('one');
