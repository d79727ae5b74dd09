document.body.innerHTML = '<div id="outer"><p id="inner"></p></div>';
const b = () => console.log('b');
const controller = new AbortController();
inner.addEventListener('x', () => { console.log('a'); inner.removeEventListener('x', b); inner.addEventListener('x', b); outer.addEventListener('x', () => console.log('late outer'), { once: true }); controller.abort(); });
inner.addEventListener('x', b);
inner.addEventListener('x', () => console.log('signal'), { signal: controller.signal });
inner.addEventListener('x', () => { console.log('capture'); inner.addEventListener('x', () => console.log('added in capture'), { once: true }); }, { capture: true, once: true });
const e = new Event('x', { bubbles: true });
outer.addEventListener('x', () => { try { outer.dispatchEvent(e); } catch (error) { console.log(error.name, error.message); } });
inner.dispatchEvent(e);
console.log(e.eventPhase, `${e.currentTarget}`, e.target.id, e.composedPath().length, `${window.event}`);
inner.onclick = () => { console.log('click'); inner.click(); return false; };
inner.click();
for (const run of [() => inner.dispatchEvent('x'), () => inner.addEventListener('x'), () => inner.addEventListener('x', 1), () => new Event(), () => Event('x'), () => inner.appendChild(outer), () => inner.appendChild('a'), () => document.querySelector('##'), () => document.createElement('a b'), () => inner.classList.add('a b'), () => inner.foo(), () => new Node(), () => { const { querySelector } = document; querySelector('a'); }, () => atob('*'), () => new URL('x')]) {
  try { run(); } catch (error) { console.log(error.name, error.message); }
}
