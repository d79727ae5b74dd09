// Thousands of seeded changes, watched by an observer, a range, an iterator and live collections. Each line is a digest of all that they showed.
let seed = 1;
const random = (n) => { seed = (Math.imul(seed, 1103515245) + 12345) >>> 0; return (seed >>> 8) % n; };
const pick = (list) => list[random(list.length)];
const descendants = (node) => [node, ...[...node.childNodes].flatMap(descendants)];
const markup = () => pick(['<b>x</b>y', '<i class=k><u></u></i><!--c-->', 'z<span class="k j">w</span>', '']);

for (let round = 0; round < 40; round++) {
  seed = round + 1;
  let digest = 0;
  const note = (...values) => { for (const c of values.join()) digest = (Math.imul(digest, 31) + c.charCodeAt(0)) | 0; };
  const root = document.body.appendChild(document.createElement('div'));
  const numbers = new Map();
  const number = (node) => node && (numbers.get(node) ?? numbers.set(node, numbers.size).get(node));
  const lists = [root.childNodes, root.children, root.getElementsByTagName('b'), root.getElementsByClassName('k')];
  const observer = new MutationObserver(() => {});
  observer.observe(root, { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true });
  const range = new Range();
  range.selectNodeContents(root);
  const iterator = document.createNodeIterator(root);
  const any = () => pick(descendants(root));
  const element = () => pick([root, ...root.querySelectorAll('*')]);
  const text = () => pick(descendants(root).filter((node) => node.nodeType === Node.TEXT_NODE)) ?? new Text('t');
  const fresh = () => (random(2) ? new Text(pick(['ab', 'cde'])) : document.createElement(pick(['b', 'i'])));
  const inner = () => { const node = any(); return node === root ? root.appendChild(fresh()) : node; };
  const changes = [
    () => element().append(fresh(), fresh()),
    () => element().insertAdjacentHTML(pick(['afterbegin', 'beforeend']), markup()),
    () => element().appendChild(inner()),
    () => { const parent = element(); parent.insertBefore(inner(), pick([...parent.childNodes, null])); },
    () => { const old = inner(); old.parentNode.replaceChild(fresh(), old); },
    () => inner().remove(),
    () => inner().after(inner().cloneNode(true)),
    () => { for (const child of [...inner().childNodes]) child.remove(); },
    () => element().classList.toggle('k'),
    () => { element().id = pick(['p', 'q']); },
    () => text().splitText(random(3)),
    () => text().replaceData(random(2), random(3), pick(['', 'long'])),
    () => range.setStart(any(), random(2)),
    () => range.setEnd(any(), random(3)),
    () => note(range.cloneContents().textContent),
    () => note(number(iterator.nextNode())),
  ];
  for (let step = 0; step < 100; step++) {
    try { pick(changes)(); } catch (error) { note(error.name); }
    for (const r of observer.takeRecords()) {
      note(r.type, r.oldValue, [r.target, r.previousSibling, r.nextSibling, ...r.addedNodes, null, ...r.removedNodes].map(number));
    }
    const list = pick(lists);
    note(root.innerHTML, number(list[random(3)]), random(2) && list.length, number(document.getElementById('p')));
    note(number(range.startContainer), range.startOffset, number(range.endContainer), range.endOffset, number(iterator.referenceNode));
  }
  console.log(round, digest);
  root.remove();
}
