const a = new MessageChannel();
const b = new MessageChannel();
a.port1.onmessage = b.port1.onmessage = (e) => console.log(e.data);
a.port2.postMessage('a1');
a.port2.postMessage('a2');
b.port2.postMessage('b1');
a.port2.postMessage('a3');
b.port2.postMessage('b2');
b.port2.postMessage('b3');
