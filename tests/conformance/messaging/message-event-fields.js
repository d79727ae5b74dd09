const show = (e) => console.log(e.constructor.name, e.type, e.origin === location.origin, e.origin === '', e.source === window, e.source === null, e.ports.length, e.isTrusted, e.bubbles, e.cancelable, `${e.data}`, e.lastEventId);
onmessage = show;
postMessage(undefined, '*', [new MessageChannel().port1]);
setTimeout(() => { const c = new MessageChannel(); c.port1.onmessage = show; c.port2.postMessage(null); }, 20);
setTimeout(() => { new BroadcastChannel('x').onmessage = show; new BroadcastChannel('x').postMessage(1); }, 40);
setTimeout(() => { new Worker(URL.createObjectURL(new Blob(['postMessage(2)']))).onmessage = show; }, 200);
