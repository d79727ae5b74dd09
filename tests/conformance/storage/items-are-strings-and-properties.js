const log = (...values) => console.log(values.map(String).join(" "));
for (const storage of [localStorage, sessionStorage]) {
  storage.clear();
  log(String(storage), storage.length, storage.getItem('a'), storage.a, storage.key(0));
  storage.setItem('a', 1);
  storage.b = { x: 1 };
  storage[3] = null;
  storage.setItem(undefined, undefined);
  storage.setItem('', '');
  log(typeof storage.getItem('a'), storage.b, storage['3'], storage.undefined, storage.length);
  log(Object.keys(storage).sort().join('|'), 'a' in storage, storage.hasOwnProperty('z'));
  const keys = [];
  for (let i = 0; i < storage.length; i++) keys.push(storage.key(i));
  log(keys.sort().join('|'), storage.key(5), storage.key(-1));
  log(delete storage.a, delete storage.nothing, storage.removeItem('b'), storage.length);
  storage.setItem('getItem', 'x');
  storage.length = 7;
  log(typeof storage.getItem, storage.getItem('getItem'), storage.getItem('length'));
  storage.clear();
  storage.setItem('\ud800', '\udc00\0😀');
  log(escape(storage.key(0)), escape(storage.getItem('\ud800')));
  storage.clear();
  storage.k = 'v';
  log(JSON.stringify(storage), JSON.stringify({ ...storage }), Object.entries(storage).join());
  try {
    storage.setItem('only a key');
  } catch (error) {
    log(error.name, error.message);
  }
}
log(localStorage === window.localStorage, localStorage instanceof Storage, localStorage === sessionStorage);
localStorage.mine = 1;
log(sessionStorage.mine);
localStorage.clear();
