const { port1, port2 } = new MessageChannel();
port1.onmessage = (e) => { console.log(e.data); port1.onmessage = null; setTimeout(() => { port1.onmessage = (e) => console.log('again', e.data); port2.postMessage(4); }, 20); throw new Error('x'); };
onerror = (m) => { console.log(m); return true; };
for (const n of [1, 2, 3]) port2.postMessage(n);
