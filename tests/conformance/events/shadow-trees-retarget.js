const host = document.body.appendChild(document.createElement('div'));
const root = host.attachShadow({ mode: 'open' });
root.innerHTML = '<p><slot></slot></p>';
host.innerHTML = '<b></b>';
for (const node of [document.body, host, root]) node.addEventListener('x', (e) => console.log(node.nodeName, e.target.nodeName, e.eventPhase, e.composedPath().length));
root.addEventListener('slotchange', () => console.log('slotchange'));
root.firstChild.dispatchEvent(new Event('x', { bubbles: true, composed: true }));
root.firstChild.dispatchEvent(new Event('x', { bubbles: true }));
host.firstChild.dispatchEvent(new Event('x', { bubbles: true }));
