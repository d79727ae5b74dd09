// Attributes through every door: methods, nodes, classList, dataset and reflected properties.
const log = (...values) => console.log(values.map(String).join(' '));
const p = document.createElement('P');
p.setAttribute('TITLE', 1);
p.setAttributeNS('http://www.w3.org/1999/xlink', 'xlink:href', '#a');
log(p.getAttribute('Title'), p.getAttribute('none'), p.getAttribute('xlink:href'), p.getAttribute('href'), p.getAttributeNames().join());
log(p.toggleAttribute('hidden'), p.hidden, p.toggleAttribute('hidden', true), p.toggleAttribute('HIDDEN'));
const node = p.attributes.title;
node.value = 'two';
log(p.title, node === p.getAttributeNode('title'), node === p.attributes[0], node.ownerElement === p, p.attributes[1].prefix);
p.removeAttribute('title');
log(node.value, node.ownerElement, p.attributes.length, p.setAttributeNode(node), p.title);
p.className = ' b a  b ';
const list = p.classList;
log(list.length, [...list].join(), JSON.stringify(list.value), list[5], list.item(5), list === p.classList);
list.add('c', 'a'); list.remove('b');
log(p.className, list.toggle('a'), list.toggle('d', false), list.toggle('e'), list.replace('c', 'e'), `${list}`);
p.classList = 'x y';
list.forEach((token, index) => log(index, token));
p.dataset.userId = 7; p.setAttribute('data-a-b-1', ''); p.dataset.toString = 'own';
log(JSON.stringify(p.dataset), p.getAttribute('data-user-id'), 'userId' in p.dataset, p.dataset.none);
delete p.dataset.userId;
p.style.color = 'red'; p.id = 'i'; p.role = 'note'; p.ariaLabel = 'l'; p.dir = 'RTL';
log(p.outerHTML, p.dir, p.ariaHidden);
const link = document.createElement('a');
log(JSON.stringify([link.href, link.pathname]));
link.href = 'https://example.com:8080/a/../b?q=1#h';
link.hash = 'other'; link.relList.add('noopener');
log(link.origin, link.host, link.pathname, link.search, `${link}`, link.rel, link.draggable);
const ordered = document.createElement('ol');
log(ordered.start);
ordered.setAttribute('start', ' -3rd');
const canvas = document.createElement('canvas');
canvas.setAttribute('width', '-1');
log(ordered.start, canvas.width, canvas.height, new Image(3, 4).outerHTML, new Image() instanceof Image);
for (const name of ['div', 'h2', 'section', 'td', 'tbody', 'video', 'iframe', 'blah', 'my-tag', 'template', 'style']) {
  const element = document.createElement(name);
  log(name, element.constructor.name, Object.getPrototypeOf(element.constructor).name);
}
