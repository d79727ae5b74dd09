const { port1, port2 } = new MessageChannel();
port1.postMessage('x1'); port2.postMessage('y1'); port1.postMessage('x2'); port2.postMessage('y2');
setTimeout(() => console.log('t0'));
port2.onmessage = (e) => console.log(e.data);
setTimeout(() => console.log('t1'));
port1.onmessage = (e) => console.log(e.data);
setTimeout(() => console.log('t2'));
