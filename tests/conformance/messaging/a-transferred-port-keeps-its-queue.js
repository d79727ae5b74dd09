const { port1, port2 } = new MessageChannel();
port2.postMessage('before');
onmessage = ({ ports: [port] }) => { port.onmessage = (e) => console.log('moved', e.data); setTimeout(() => console.log('timer')); };
postMessage(0, '*', [port1]);
port1.onmessage = () => console.log('never');
port2.postMessage('after');
