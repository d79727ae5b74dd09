// Ranges follow changes and cut trees; walkers and iterators filter them.
const box = document.body.appendChild(document.createElement('div'));
const reset = () => { box.innerHTML = '<p>one <b>two</b></p><!--c--><hr><p><i>three</i> four</p>'; };
const range = new Range();
const show = (what) => console.log(what, range.startContainer.nodeName, range.startOffset, range.endContainer.nodeName, range.endOffset, JSON.stringify(`${range}`));
const markup = (fragment) => { const d = document.createElement('div'); d.append(fragment); return d.innerHTML; };
const select = () => { reset(); range.setStart(box.querySelector('b').firstChild, 1); range.setEnd(box.querySelector('i').firstChild, 3); };
select(); show('across');
console.log(markup(range.cloneContents()), range.commonAncestorContainer === box, range.intersectsNode(box.querySelector('hr')), range.comparePoint(box, 0), range.isPointInRange(box, 2));
console.log(markup(range.extractContents()), box.innerHTML); show('extracted');
range.insertNode(new Text('new')); show('inserted');
select(); range.startContainer.insertData(0, 'xx'); range.endContainer.splitText(1); show('text changed');
box.firstChild.remove(); show('start removed');
box.normalize(); show('normalized');
reset(); range.setStart(box.firstChild.firstChild, 1); range.setEnd(box.firstChild.firstChild, 2);
range.surroundContents(document.createElement('mark')); console.log(box.firstChild.innerHTML); show('surrounded');
range.selectNodeContents(box); range.setStartAfter(box.firstChild); range.deleteContents(); console.log(box.childNodes.length, range.collapsed);
range.setEnd(document.head, 0); show('end before start');

reset();
const all = (next) => { const seen = []; for (let n; (n = next());) seen.push(n.nodeName); return seen.join(); };
let walker = document.createTreeWalker(box, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_COMMENT);
console.log(all(() => walker.nextNode()), '/', all(() => walker.previousNode()));
for (const verdict of [NodeFilter.FILTER_SKIP, NodeFilter.FILTER_REJECT]) {
  walker = document.createTreeWalker(box, NodeFilter.SHOW_ELEMENT, { acceptNode: (n) => (n.localName === 'p' ? verdict : 1) });
  console.log(walker.firstChild().nodeName, all(() => walker.nextSibling()), walker.parentNode() === box, walker.lastChild().nodeName);
}
const iterator = document.createNodeIterator(box, NodeFilter.SHOW_ELEMENT, (n) => n.localName !== 'hr');
iterator.nextNode();
iterator.nextNode().remove();
console.log(iterator.referenceNode === box, all(() => iterator.nextNode()), '/', all(() => iterator.previousNode()));
