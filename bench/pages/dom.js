// The DOM alone: nothing here is styled or laid out. Each benchmark returns something that shows
// that the work was done.

const stage = document.createElement('div');
stage.hidden = true;
document.body.append(stage);

/** @param {number} i */
function makeItem(i) {
  const item = document.createElement('li');
  item.className = 'item';
  item.setAttribute('title', 'An item');
  item.appendChild(document.createTextNode(`Item ${i}`));
  return item;
}

/** @param {number} count */
function create(count) {
  for (let i = 0; i < count; i++) stage.appendChild(makeItem(i));
  return stage.childNodes.length;
}

/**
 * Moves the first item to the end, again and again. `create` comes first.
 * @param {number} count
 */
function move(count) {
  for (let i = 0; i < count; i++) stage.appendChild(/** @type {Node} */ (stage.firstChild));
  return stage.firstChild?.textContent;
}

/** `create` comes first. */
function remove() {
  let removed = 0;
  for (let item = stage.lastChild; item; item = stage.lastChild, removed++) stage.removeChild(item);
  return removed;
}

/** @param {number} i */
const rowMarkup = (i) =>
  `<tr class="row"><td class="id">${i}</td><td><a href="#">Item &amp; ${i}</a></td></tr>`;

/** @param {number} count */
function parse(count) {
  const body = stage.appendChild(document.createElement('table')).createTBody();
  const markup = Array.from({ length: 1000 }, (_, i) => rowMarkup(i)).join('');
  for (let done = 0; done < count; done += 1000) body.innerHTML = markup;
  return body.innerHTML.length;
}

/** @param {number} count */
function clone(count) {
  const body = stage.appendChild(document.createElement('table')).createTBody();
  body.innerHTML = rowMarkup(0);
  const [row] = body.rows;
  for (let i = 1; i < count; i++) body.appendChild(row.cloneNode(true));
  return body.childElementCount;
}

/**
 * Reads and writes attributes, classes and text. `create` comes first.
 * @param {number} count
 */
function attributes(count) {
  const items = [...stage.children];
  let length = 0;
  for (let i = 0; i < count; i++) {
    const item = items[i % items.length];
    item.classList.toggle('done');
    item.setAttribute('data-n', String(i));
    item.textContent = `Item ${i}`;
    length += item.getAttribute('title')?.length ?? 0;
  }
  return length;
}

/**
 * Walks the items by their siblings and by a live list. `create` comes first.
 * @param {number} count
 */
function walk(count) {
  let seen = 0;
  while (seen < count) {
    for (let node = stage.firstChild; node; node = node.nextSibling) seen += node.nodeType;
    const items = stage.children;
    for (let i = 0; i < items.length; i++) seen += items[i].nodeType;
  }
  return seen;
}

/**
 * `create` comes first.
 * @param {number} count
 */
function query(count) {
  let found = 0;
  for (let i = 0; i < count; i++) found += document.querySelectorAll('div > li.item').length;
  return found;
}

/**
 * Each event bubbles through ten elements, of which two listen.
 * @param {number} count
 */
function dispatch(count) {
  let target = stage;
  for (let i = 0; i < 10; i++) target = target.appendChild(document.createElement('div'));
  let heard = 0;
  for (const each of [stage, target]) each.addEventListener('ping', () => heard++);
  for (let i = 0; i < count; i++) target.dispatchEvent(new Event('ping', { bubbles: true }));
  return heard;
}

Object.assign(globalThis, { create, move, remove, parse, clone });
Object.assign(globalThis, { attributes, walk, query, dispatch });
