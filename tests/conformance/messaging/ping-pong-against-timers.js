const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => { console.log('ping', data); port1.postMessage(data); };
port2.onmessage = ({ data }) => { console.log('pong', data); if (data < 3) port2.postMessage(data + 1); };
const tick = (n) => { console.log('timer', n); if (n < 4) setTimeout(tick, 0, n + 1); };
setTimeout(() => { port2.postMessage(1); setTimeout(tick, 0, 1); }, 50);
