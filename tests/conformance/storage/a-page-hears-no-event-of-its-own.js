const log = (...values) => console.log(values.map(String).join(" "));
addEventListener('storage', (event) => log('heard', event.key, event.oldValue, event.newValue, event.url, event.storageArea === localStorage));
localStorage.setItem('a', '1');
localStorage.clear();
const empty = new StorageEvent('storage');
log(empty.key, empty.oldValue, empty.newValue, JSON.stringify(empty.url), empty.storageArea, empty.bubbles);
dispatchEvent(new StorageEvent('storage', { key: 'k', oldValue: 1, newValue: null, url: 'u', storageArea: localStorage }));
log(onstorage, document.hidden, document.visibilityState, document.onvisibilitychange);
setTimeout(() => log('end'), 50);
