onmessage = (e) => { console.log('message', e.data); if (e.data === 1) { setTimeout(() => console.log('timer from message')); postMessage(3); } };
setTimeout(() => console.log('timer 1'));
postMessage(1);
setTimeout(() => console.log('timer 2'));
postMessage(2, { targetOrigin: '*' });
postMessage('other origin', 'https://example.com');
