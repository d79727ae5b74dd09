// Moving, cloning, adopting, comparing and normalizing nodes.
const log = (...values) => console.log(values.map(String).join(' '));
const box = document.body.appendChild(document.createElement('div'));
box.innerHTML = '<a></a><b></b><i></i>';
const [a, b, i] = box.children;
const show = (what) => log(what, box.innerHTML);
a.before('x', i); show('before');
a.after(b, a, 1); show('after');
b.replaceWith(i, b, null); show('replaceWith');
box.prepend(a); show('prepend');
box.insertBefore(a, a); show('before itself');
box.replaceChild(b, i); show('replace by the next');
box.replaceChild(b, b); show('replace by itself');
box.replaceChildren(b, 'y', '', 'z', a); show('replaceChildren');
log(box.childNodes.length, box.childElementCount, b.nextSibling.wholeText);
box.normalize();
log(box.childNodes.length, b.nextSibling.data, b.nextElementSibling === a);
const fragment = new DocumentFragment();
fragment.append(i, new Comment('c'), new Text('t'));
log(box.appendChild(fragment) === fragment, fragment.childNodes.length, box.textContent);
log(a.compareDocumentPosition(b), b.compareDocumentPosition(a), box.compareDocumentPosition(a),
  a.compareDocumentPosition(box), a.compareDocumentPosition(fragment) & 33, box.contains(box), a.contains(null));
const copy = box.cloneNode(true);
log(copy.isEqualNode(box), copy.isConnected, box.cloneNode().childNodes.length, a.getRootNode() === document);
copy.firstChild.id = 'other';
log(copy.isEqualNode(box), copy.firstChild.getRootNode() === copy, copy.isSameNode(copy));
const other = document.implementation.createHTMLDocument('T');
other.body.append(a);
log(a.ownerDocument === other, other.title, other.defaultView, other.documentElement.outerHTML);
log(document.importNode(a).ownerDocument === document, document.adoptNode(a).parentNode, a.ownerDocument === document);
const text = new Text('a😀b');
log(text.length, text.substringData(1, 2), text.substringData(3, 99));
text.insertData(3, 'é'); text.deleteData(0, 1); text.replaceData(2, 1, '中文'); text.appendData('!');
log(text.data, text.splitText(2).data, text.nodeValue);
text.data = null; box.textContent = null;
log(JSON.stringify(text.data), box.firstChild, document.textContent, box.nodeValue);
for (const node of [box, text, fragment, document, document.doctype, new Comment(), document.createProcessingInstruction('t', 'd')]) {
  log(node.nodeType, node.nodeName, String(node));
}
const svg = document.createElementNS('http://www.w3.org/2000/svg', 's:linearGradient');
log(svg.tagName, svg.localName, svg.prefix, svg.lookupNamespaceURI('s'), svg.lookupPrefix(svg.namespaceURI), box.isDefaultNamespace(box.namespaceURI));
