// URLs are parsed, resolved and serialised as the URL standard says.
const show = (text, base) => {
  const url = URL.parse(text, base);
  console.log(JSON.stringify(text), url ? [url.href, url.origin, url.host, url.pathname].join(' ') : 'invalid');
};
for (const text of [
  'HTTP://EXAMPLE.com:80/a/./b/../c', 'https://a:443', 'http://a:0080/', 'http://a:65536', 'http://a:', 'http://a:1x',
  ' \thttp://a/b\nc ', 'http:a', 'http:///a//b', 'http:\\\\a\\b', 'http://', 'http://@a', 'http://u:p:q@r@a/',
  "http://u'|^:@a/", 'http://a/ "<>`{}|^[]\'%zz%41é?q "<>`{}|^\'é#f "<>`{}|^\'é', 'http://a/%2e%2E/b/%2e', 'http://a/b/..',
  'http://a?', 'http://a#', 'http://0x7f.1', 'http://0177.0.0.1.', 'http://4294967295', 'http://4294967296',
  'http://1.2.3.4.5', 'http://a.09', 'http://a.0xg', 'http://256.1', 'http://[::1]:8', 'http://[0:0:1:0:0:0:2:0]',
  'http://[::ffff:1.2.3.4]', 'http://[1:0:2:3:4:5:6:7]', 'http://[::1', 'http://[1::2::3]', 'http://bücher.example',
  'http://faß.de', 'http://例子。测试', 'http://%41.com', 'http://a%', 'http://a<b', 'http://a..b', 'ws://a:80',
  'ftp://a:21/x', 'mailto:a b@c?d e#f g', 'data:text/plain,é#x', 'x://H:1/../a?\'', 'x:/a/../b', 'x:/.//a', 'x://', 'x:///a',
  'x://a b', 'x://:1', 'about:blank', 'javascript:alert(1)', 'file:///a/../b', 'file:a', 'file://host/a',
  'blob:https://a:1/id', 'blob:x', '//a', 'a', '1a:b', '',
  'http://a b/', 'http://*.a', 'http://a_b!$&~', 'http://xn--a', 'http://xn--bcher-kva', 'http://a^b', 'data:a ?b', 'file://localhost/c|/a',
]) show(text);
for (const text of ['', '#x', '?y', 'g', './g/', '../../../g', '/g', '//h/g', '\\g', '///h', 'http:g', 'https:g', '.', '..', 'g:h', ';x', 'g?y#z']) {
  show(text, 'http://u@a:1/b/c/d?q#f');
}
for (const text of ['', '#x', '?y', 'g']) show(text, 'mailto:a?q');
for (const text of ['g', '/g', '//h']) show(text, 'x://a');
for (const args of [['nope'], ['a', 'nope'], []]) {
  try { new URL(...args); } catch (error) { console.log(error.name, error.message); }
}
