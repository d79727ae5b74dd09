// A thenable returned to a `then` is adopted even when nothing uses that promise.
const thenable = (name) => ({ then(resolve) { console.log('adopted', name); resolve(); } });
Promise.resolve().then(() => thenable('a'));
Promise.reject().catch(() => thenable('b'));
Promise.resolve().then(() => console.log('1')).then(() => console.log('2')).then(() => console.log('3'));
