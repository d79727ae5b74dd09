// Makes elements. Text is only ever added as text, so nothing that a page prints becomes markup.

const SVG = 'http://www.w3.org/2000/svg';

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {(event: any) => unknown} Listener
 * @typedef {Record<string, string | number | boolean | undefined | Listener>} Attributes
 */

/** @param {Element} element @param {Attributes} attributes @param {(Child | Child[])[]} children */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value);
    else if (name.startsWith('aria-') && value !== undefined)
      element.setAttribute(name, `${value}`);
    else if (value === true) element.setAttribute(name, '');
    else if (value !== false && value !== undefined) element.setAttribute(name, `${value}`);
  }
  fill(element, ...children);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  build(element, attributes, children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS(SVG, tag);
  build(element, attributes, children);
  return element;
}

/**
 * Replaces the children. If one of them had the focus, its successor of the same id gets it.
 * @param {Element} element @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement?.id;
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.flat().filter(Boolean)));
  if (focused) document.getElementById(focused)?.focus();
}

const ICONS = {
  play: 'M7 4.5v15l12-7.5z',
  pause: 'M8 5v14M16 5v14',
  back: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  first: 'M18 5l-7 7 7 7M6 5v14',
  last: 'M6 5l7 7-7 7M18 5v14',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  close: 'M6 6l12 12M18 6L6 18',
  check: 'M4 13l5 5L20 6',
  settings: 'M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6',
  share: 'M12 15V4M8 8l4-4 4 4M5 13v6h14v-6',
  theme: 'M20 14a8 8 0 1 1-10-10 7 7 0 0 0 10 10z',
  reload: 'M5 5v5h5M5.5 10a7 7 0 1 1-.2 4',
  // One shape for each kind of work, so that colour is never the only sign.
  task: 'M6 6h12v12H6z',
  microtask: 'M12 4l8 8-8 8-8-8z',
  animation: 'M12 5l8 14H4z',
  timer: 'M12 4a8 8 0 1 0 .01 0zM12 8v4l3 2',
  request: 'M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4',
  code: 'M9 7l-5 5 5 5M15 7l5 5-5 5',
  error: 'M12 4l9 16H3zM12 10v4M12 17v.1',
  message: 'M4 12h15M14 7l5 5-5 5',
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const attributes = { class: `icon ${name}-icon`, viewBox: '0 0 24 24', 'aria-hidden': true };
  return svg('svg', attributes, svg('path', { d: ICONS[name] }));
}

/** @param {Icon} name @param {string} label @param {Attributes} attributes */
export function iconButton(name, label, attributes) {
  const common = { class: 'plain square', 'aria-label': label, title: label };
  return h('button', { ...common, ...attributes }, icon(name));
}

/**
 * @param {[value: string, label: string][]} options
 * @param {Attributes} attributes @param {(value: string) => void} choose
 */
export function select(options, attributes, choose) {
  const element = h(
    'select',
    { ...attributes, onchange: (event) => choose(event.target.value) },
    options.map(([value, label]) => h('option', { value }, label)),
  );
  if (attributes.value !== undefined) element.value = `${attributes.value}`;
  return element;
}

export function mayAnimate() {
  return !matchMedia('(prefers-reduced-motion: reduce)').matches;
}
