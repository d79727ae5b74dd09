const channel = new MessageChannel(); const queue = [];
channel.port1.onmessage = () => { queue.shift()(); };
const schedule = (f) => { queue.push(f); channel.port2.postMessage(null); };
setTimeout(() => {
schedule(() => { console.log('a'); schedule(() => console.log('a2')); Promise.resolve().then(() => console.log('a micro')); setTimeout(() => console.log('a timer')); });
schedule(() => { console.log('b'); setTimeout(() => console.log('b timer')); schedule(() => console.log('b2')); });
setTimeout(() => { console.log('t'); schedule(() => console.log('t2')); });
schedule(() => console.log('c'));
}, 50);
