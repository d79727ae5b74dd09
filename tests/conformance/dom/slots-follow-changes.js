const host = document.body.appendChild(document.createElement('div'));
host.innerHTML = 'text<b id="b" slot="x"></b><i id="i"></i><!--c-->';
const root = host.attachShadow({ mode: 'open' });
root.innerHTML = '<p id="p"><slot id="x" name="x"><u id="u"></u></slot></p><span id="inner"><slot id="rest"></slot></span>';
const inner = root.getElementById('inner').attachShadow({ mode: 'closed' });
inner.innerHTML = '<slot id="deep"></slot>';
const names = (nodes) => nodes.map((node) => node.id || node.nodeName).join();
root.addEventListener('slotchange', (e) => console.log('slotchange', e.target.id, names(e.target.assignedNodes())));
new MutationObserver(() => console.log('observer')).observe(host, { childList: true });
const step = async (name, change) => { console.log(`- ${name}`); change(); await 0; await 0; };
(async () => {
  await step('start', () => {});
  console.log(names(inner.firstChild.assignedNodes()), names(inner.firstChild.assignedElements({ flatten: true })), b.assignedSlot.id, `${root.lastChild.firstChild.assignedSlot}`);
  await step('attribute', () => { b.slot = ''; });
  console.log(names(root.getElementById('x').assignedNodes({ flatten: true })));
  await step('fallback', () => root.getElementById('x').append('more'));
  await step('append', () => host.append('a', 'b'));
  await step('earlier slot', () => root.prepend(Object.assign(document.createElement('slot'), { id: 'first' })));
  await step('rename', () => { root.firstChild.name = 'none'; });
  await step('remove slot', () => root.getElementById('rest').remove());
  console.log(`${i.assignedSlot}`, `${document.getElementById('p')}`, `${document.querySelector('#p')}`, typeof p, root.querySelector('#p').isConnected);
  console.log(inner.firstChild.getRootNode().mode, inner.firstChild.getRootNode({ composed: true }).nodeName, `${inner.host.shadowRoot}`, document.contains(root.firstChild), root.innerHTML, host.outerHTML);
  for (const run of [() => host.attachShadow({ mode: 'open' }), () => document.createElement('a').attachShadow({ mode: 'open' }), () => i.attachShadow({}), () => root.cloneNode(), () => inner.append(host)]) {
    try { run(); } catch (e) { console.log(e.name, e.message); }
  }
  host.remove();
  console.log(inner.firstChild.isConnected, `${host.cloneNode(true).shadowRoot}`);
})();
