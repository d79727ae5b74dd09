// Changes hosts, slots and classes at random, and sums up the styles and boxes that result.
let seed = 7;
const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
const pick = (list) => list[random(list.length)];
const sheet = (text) => Object.assign(document.createElement('style'), { textContent: text });
document.head.append(sheet(`html { overflow: hidden } div { padding-top: 1px; font: 10px/10px monospace } .a > div { padding-left: 2px } .b + div { color: red } .c { padding-bottom: 3px }`));
const shadowRules = `:host { padding-bottom: 5px; padding-right: 1px } :host(.a) { color: blue } :host(.b) > div { padding-top: 7px }
  div:first-child { margin-left: 4px } .a ~ .b { padding-top: 11px } .c div { color: green }
  ::slotted(.a) { padding-top: 13px; margin-left: 1px } .c ::slotted(div) { padding-right: 6px } slot.b { color: teal } slot.c { display: block }`;
const top0 = document.body.appendChild(document.createElement('div'));
const elements = [];
const parents = [top0];
const changes = [
  ...Array(3).fill(() => {
    const element = document.createElement(pick(['div', 'div', 'slot']));
    if (random(2)) element.append('x');
    pick(parents).append(element);
    elements.push(element);
    parents.push(element);
  }),
  () => {
    const host = pick(elements);
    if (host.localName !== 'div' || host.shadowRoot) return;
    const slot = document.createElement('slot');
    host.attachShadow({ mode: 'open' }).append(slot, sheet(shadowRules));
    elements.push(slot);
    parents.push(host.shadowRoot, host.shadowRoot, slot);
  },
  () => { try { pick(parents).prepend(pick(elements)); } catch {} },
  () => { const element = pick(elements); if (random(3)) top0.append(element); else element.remove(); },
  () => pick(elements).setAttribute(pick(['slot', 'name']), pick(['', '', 'n'])),
  () => pick(elements).classList.toggle(pick(['a', 'b', 'c'])),
  () => pick(elements).classList.toggle(pick(['a', 'b', 'c'])),
];
changes[0]();
for (let round = 0, sum = 0; round < 240; round++) {
  for (let i = random(3); i >= 0; i--) pick(changes)();
  for (const element of elements.filter((each) => each.getClientRects().length > 0)) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const isBlock = getComputedStyle(element).display === 'block';
    for (const c of `${isBlock && [x, y, width, height]}${getComputedStyle(element).color}`) sum = (sum * 31 + c.charCodeAt(0)) % 1000003;
  }
  if (round % 20 === 19) console.log(round, sum, top0.offsetHeight);
}
