// Makes a random sheet and tree from a seed, changes the tree at random, and reads every style.
// Returns a digest of all that it read, and says so if restyling from scratch disagrees with it.
function randomRestyle(seed, rounds) {
  let state = seed;
  const below = (count) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 12) % count;
  };
  const pick = (items) => items[below(items.length)];
  const name = () => pick(['a', 'b', 'c']);
  const tag = () => pick(['div', 'span', 'section']);

  function simple(depth, inHas) {
    const choices = [
      () => `.${name()}`,
      () => `.${name()}`,
      () => `#${name()}`,
      () => pick(['[data-k]', `[data-k=${name()}]`, '[style]']),
      () => pick([':first-child', ':last-child', ':only-child', ':empty', ':first-of-type']),
      () => `:nth-${pick(['child', 'last-child', 'of-type', 'last-of-type'])}(${pick(['2', 'odd', '3n'])})`,
    ];
    if (depth > 0) {
      choices.push(() => `:${pick(['is', 'not', 'where'])}(${complex(depth - 1, inHas)})`);
      choices.push(() => `:nth-${pick(['child', 'last-child'])}(odd of .${name()})`);
      if (!inHas) choices.push(() => `:has(${pick(['', '> ', '+ ', '~ '])}${complex(depth - 1, true)})`);
    }
    return pick(choices)();
  }
  function complex(depth, inHas) {
    const compound = () => (below(4) ? pick(['', '', tag()]) + simple(depth, inHas) : pick([tag(), '*']));
    let text = compound();
    for (let more = below(3); more > 0; more--) text += pick([' ', ' > ', ' + ', ' ~ ']) + compound();
    return text;
  }
  const declaration = () =>
    pick([
      `z-index: ${below(99)}`,
      `z-index: ${below(99)}`,
      `order: ${pick([below(99), 'inherit', 'var(--n)'])}`,
      `tab-size: ${below(99)}`,
      `--n: ${below(99)}`,
      `font-size: ${pick(['12px', '20px', '1rem'])}`,
      `text-indent: ${below(5)}em`,
      `display: ${pick(['none', 'flex', 'contents', 'inline'])}`,
    ]);

  const sheet = document.head.appendChild(document.createElement('style'));
  const rule = () => `${complex(below(3), false)}${below(8) ? '' : '::before'} { content: ""; ${declaration()} }`;
  sheet.textContent = Array.from({ length: 2 + below(12) }, rule).join('\n');
  const root = document.body.appendChild(document.createElement('main'));
  const all = () => [root, ...root.querySelectorAll('*')];
  const insert = (parent, child) => parent.insertBefore(child, pick([...parent.childNodes, null]));
  const grow = () => {
    const element = document.createElement(tag());
    if (below(2)) element.className = name();
    insert(pick(all().slice(0, 1 + below(12))), element);
  };
  const changes = [
    grow,
    grow,
    (element) => element.classList.toggle(name()),
    (element) => element.classList.toggle(name()),
    (element) => element.setAttribute('id', name()),
    (element) => (below(2) ? element.setAttribute('data-k', name()) : element.removeAttribute('data-k')),
    (element) => (below(2) ? element.setAttribute('style', declaration()) : element.removeAttribute('style')),
    (element) => element.style.setProperty('--n', below(99)),
    (element) => insert(element, document.createTextNode('x')),
    (element) => element.lastChild?.remove(),
    (element) => {
      const parent = pick(all());
      if (element !== root && !element.contains(parent)) insert(parent, element);
    },
    () => (document.documentElement.style.fontSize = `${12 + below(3)}px`),
  ];
  const describe = (style) => [style.zIndex, style.order, style.tabSize, style.textIndent, style.display].join();
  const read = () =>
    all().map((element) => `${describe(getComputedStyle(element))} ${getComputedStyle(element, '::before').zIndex}`);

  for (let i = 0; i < 16; i++) grow();
  let digest = 0;
  for (let round = 1; round <= rounds; round++) {
    for (let count = 1 + below(3); count > 0; count--) pick(changes)(pick(all()));
    const seen = read().join('\n');
    for (let i = 0; i < seen.length; i++) digest = (Math.imul(digest, 31) + seen.charCodeAt(i)) | 0;
    if (round % 4 !== 0) continue;
    // Any change to a sheet drops every cache and restyles every element.
    sheet.sheet.disabled = true;
    sheet.sheet.disabled = false;
    if (read().join('\n') !== seen) console.log(`seed ${seed}, round ${round}: stale\n${sheet.textContent}`);
  }
  root.remove();
  sheet.remove();
  document.documentElement.style.fontSize = '';
  return digest;
}
