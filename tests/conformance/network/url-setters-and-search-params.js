// A URL's setters take what fits and ignore the rest, and its searchParams and its query follow each other.
for (const [start, part, values] of [
  ['http://a:443/p?q#f', 'protocol', ['https', 'ws:x', 'x', '1', '']],
  ['http://a/', 'username', ['u@:', '']],
  ['http://a/', 'password', ['p/', '']],
  ['http://a:1/', 'host', ['B', 'b:2', 'b:80', 'b:', 'b:2x', 'b/c', '[::1]:3', '', 'b:99999']],
  ['http://a:1/', 'hostname', ['b', '0x1', '', 'b?c']],
  ['http://a:1/', 'port', ['', '80', '2x', 'x', '65536', 8]],
  ['http://a/p?q', 'pathname', ['', 'x y', '/a/../b', '?#', '\\c']],
  ['mailto:a', 'pathname', ['b']],
  ['http://a/?q#f', 'search', ['', '?', '??a', 'a b#\'']],
  ['http://a/#f', 'hash', ['', '#', '##a', 'a b']],
]) {
  console.log(part, values.map((value) => Object.assign(new URL(start), { [part]: value }).href).join(' '));
}
const url = new URL('http://a/?b=1&a=2&b=3');
const { searchParams } = url;
searchParams.append('é &', '~*+ ');
console.log(url.search, searchParams.size, searchParams.getAll('b').join(), String(searchParams.get('none')));
searchParams.set('b', '9');
searchParams.sort();
console.log(JSON.stringify(url), searchParams.has('b', '1'), searchParams.has('b', undefined));
url.search = 'x=%zz+%C3&&=&y';
console.log(JSON.stringify([...searchParams]), url.searchParams === searchParams);
for (const key of [...searchParams.keys()]) searchParams.delete(key);
console.log(url.href);
for (const init of [undefined, null, 5, '?a=1', '??a', { a: 1, b: [2, 3] }, [['a', 1]], new Map([['m', 2]]), new URLSearchParams('c=d'), [['a']]]) {
  try { console.log(`[${new URLSearchParams(init)}]`); } catch (error) { console.log(error.name); }
}
const growing = new URLSearchParams('a=1&b=2&c=3');
growing.forEach((value, key) => { console.log(key, value); growing.delete('b'); });
