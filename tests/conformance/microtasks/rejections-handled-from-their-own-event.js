addEventListener('unhandledrejection', (e) => { console.log('unhandled', e.reason); e.preventDefault(); if (e.reason === 1) { e.promise.catch(() => {}); two.catch(() => {}); Promise.reject(3); setTimeout(() => console.log('timer in handler')); } });
addEventListener('rejectionhandled', (e) => console.log('handled', e.reason));
Promise.reject(1); const two = Promise.reject(2);
Promise.all([Promise.reject(4), Promise.reject(5)]);
setTimeout(async () => { throw 6; }, 20); setTimeout(() => console.log('timer 20'), 20);
