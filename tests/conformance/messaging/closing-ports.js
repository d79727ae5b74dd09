const a = new MessageChannel();
a.port1.onmessage = (e) => { console.log('a', e.data); a.port1.close(); };
a.port2.postMessage(1);
a.port2.postMessage(2);
setTimeout(() => {
  const b = new MessageChannel();
  b.port1.onmessage = (e) => console.log('b', e.data);
  b.port1.addEventListener('close', () => console.log('close event'));
  b.port2.postMessage('sent before close');
  b.port2.close();
  b.port2.postMessage('sent after close');
}, 30);
setTimeout(() => {
  const c = new MessageChannel();
  c.port1.onmessage = (e) => console.log('c', e.data);
  c.port2.postMessage('never');
  c.port1.close();
}, 60);
