const { port1, port2 } = new MessageChannel();
port1.addEventListener('message', (e) => console.log('port', e.data));
port2.postMessage(1);
port2.postMessage(2);
setTimeout(() => {
  setTimeout(() => console.log('timer before start'));
  port1.start();
  setTimeout(() => console.log('timer after start'));
  console.log('started');
}, 50);
