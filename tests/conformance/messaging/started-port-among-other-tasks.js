const { port1, port2 } = new MessageChannel();
port1.onmessage = (e) => console.log('port', e.data);
onmessage = (e) => console.log('window', e.data);
setTimeout(() => {
  setTimeout(() => console.log('timer 1'));
  port2.postMessage(1);
  postMessage(1);
  port2.postMessage(2);
  scheduler.postTask(() => console.log('task'));
  port2.postMessage(3);
  postMessage(2);
  setTimeout(() => console.log('timer 2'));
}, 50);
