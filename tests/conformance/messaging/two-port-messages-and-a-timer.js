const { port1, port2 } = new MessageChannel();
port1.onmessage = (e) => console.log('port', e.data);
port2.postMessage(1);
port2.postMessage(2);
port2.postMessage(3);
setTimeout(() => console.log('timer 1'));
setTimeout(() => console.log('timer 2'));
port2.postMessage(4);
setTimeout(() => console.log('timer 3'));
