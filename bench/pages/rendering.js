// Style, layout and frames. Each benchmark returns geometry, which any browser that did the work
// must agree on. Line heights are fixed, so that fonts do not change it.

const style = document.createElement('style');
style.textContent = `
  body { margin: 0; font: 14px/20px sans-serif; }
  .row { display: flex; padding: 2px 8px; border-bottom: 1px solid #ddd; }
  .row:nth-child(odd) { background: #f6f6f6; }
  .row .id { width: 80px; color: #666; }
  .row .name { flex: 1; }
  .row .price { width: 120px; text-align: right; }
  .row.open { padding-bottom: 12px; }
  .bar { width: 100px; height: 20px; }
  .box { position: absolute; width: 12px; height: 12px; }
`;
document.head.append(style);

/**
 * @param {Element} parent
 * @param {string} className
 * @param {string} [text]
 */
function add(parent, className, text) {
  const element = document.createElement('div');
  element.className = className;
  if (text) element.textContent = text;
  parent.appendChild(element);
  return element;
}

const list = add(document.body, 'list');

/**
 * Builds rows of seven nodes each, and lays them out.
 * @param {number} count
 */
function rows(count) {
  for (let i = 0; i < count; i++) {
    const row = add(list, 'row');
    add(row, 'id', `#${i}`);
    add(row, 'name', `Item number ${i} of the list`);
    add(row, 'price', ((i * 37) / 100).toFixed(2));
  }
  return list.offsetHeight;
}

/** @param {number} count */
const nodes = (count) => rows(Math.round(count / 7));

/**
 * Makes one row taller and reads where the last one is, again and again. `rows` comes first.
 * @param {number} count
 */
function changes(count) {
  const all = /** @type {HTMLElement[]} */ ([...list.children]);
  let sum = 0;
  for (let i = 0; i < count; i++) {
    all[(i * 97) % all.length].classList.toggle('open');
    sum += all[all.length - 1].offsetTop;
  }
  return sum;
}

/** @param {number} count */
function addBars(count) {
  for (let i = 0; i < count; i++) add(list, 'bar', `Bar ${i}`);
  return list.offsetHeight;
}

/** Layout thrashing: reads each bar's width and then writes it. `addBars` comes first. */
function widenBars() {
  let sum = 0;
  for (const bar of /** @type {HTMLElement[]} */ ([...list.children])) {
    sum += bar.offsetWidth;
    bar.style.width = `${bar.offsetWidth + 1}px`;
  }
  return sum + list.offsetHeight;
}

/**
 * @param {number} count
 * @param {string} [willChange] With 'transform', each box is a layer of its own.
 */
function addBoxes(count, willChange = 'auto') {
  for (let i = 0; i < count; i++) {
    Object.assign(add(list, 'box').style, { background: `hsl(${i % 360}, 70%, 50%)`, willChange });
  }
}

const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));

/**
 * Moves every box in each of so many frames. `addBoxes` comes first.
 * @param {number} count
 * @param {'left' | 'transform'} by
 */
async function moveBoxes(count, by) {
  const boxes = /** @type {HTMLElement[]} */ ([...list.children]);
  for (let frame = 0; frame < count; frame++) {
    await nextFrame();
    boxes.forEach(({ style }, i) => {
      const x = `${(i * 53 + frame * 2) % 780}px`;
      const y = `${(i * 31 + frame) % 580}px`;
      if (by === 'transform') {
        style.transform = `translate(${x}, ${y})`;
      } else {
        style.left = x;
        style.top = y;
      }
    });
  }
  const rects = boxes.map((box) => box.getBoundingClientRect());
  return rects.reduce((sum, { x, y }) => sum + x + y, 0);
}

/**
 * Scrolls down a little in each of so many frames. `nodes` comes first.
 * @param {number} count
 */
async function scrollDown(count) {
  for (let frame = 0; frame < count; frame++) {
    await nextFrame();
    scrollBy(0, 40);
  }
  return scrollY;
}

Object.assign(globalThis, { rows, nodes, changes, addBars, widenBars, addBoxes, moveBoxes });
Object.assign(globalThis, { scrollDown });
