const source = `
  const names = ['window', 'document', 'localStorage', 'alert', 'requestIdleCallback', 'MutationObserver', 'fetch', 'XMLHttpRequest', 'scheduler', 'Worker', 'SharedWorker', 'BroadcastChannel', 'SharedArrayBuffer', 'Atomics', 'FileReader', 'crypto', 'WebAssembly', 'Intl', 'crossOriginIsolated', 'isSecureContext', 'origin', 'onmessage', 'WorkerNavigator'];
  for (const name of names) postMessage(name + ' ' + typeof self[name]);
  postMessage([self.name, String(self), self === globalThis, this === self, location.protocol, navigator.hardwareConcurrency > 0, self instanceof WorkerGlobalScope].join());
  postMessage(PerformanceObserver.supportedEntryTypes.join());`;
new Worker(URL.createObjectURL(new Blob([source])), { name: 'w' }).onmessage = (e) => console.log(e.data);
console.log(typeof SharedArrayBuffer, crossOriginIsolated, isSecureContext);
