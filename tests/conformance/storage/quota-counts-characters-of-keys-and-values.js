const attempt = (label, steps) => {
  try {
    steps();
    console.log(label, 'fits');
  } catch (error) {
    console.log(label, error.name, error.code, error instanceof DOMException, error.message);
  }
};
const ROOM = 5 * 1024 * 1024;
for (const storage of [localStorage, sessionStorage]) {
  storage.clear();
  attempt('all', () => storage.setItem('k', 'x'.repeat(ROOM - 1)));
  attempt('one more key', () => storage.setItem('a', ''));
  attempt('one more character', () => storage.setItem('k', 'x'.repeat(ROOM)));
  console.log(storage.length, storage.k.length);
  attempt('as much, in Chinese', () => storage.setItem('k', '中'.repeat(ROOM - 1)));
  attempt('less', () => storage.setItem('k', 'x'));
  attempt('another', () => storage.setItem('a', 'b'));
  storage.clear();
}
