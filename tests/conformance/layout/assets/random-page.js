// Makes random trees of boxes, and random changes to them, from a seed.
const DECLARATIONS = {
  display: "block block flex flex grid inline inline-block inline-flex flow-root list-item",
  width: "auto 50% 80px 200px 100% fit-content",
  height: "auto 30px 90px 50%",
  "min-width": "0 60px",
  "max-width": "100px 70%",
  "min-height": "0 40px",
  "max-height": "50px",
  margin: "4px 10px_0 0_auto -3px_6px 2%",
  padding: "3px 8px_2px 2%",
  border: "1px_solid 4px_solid",
  "box-sizing": "border-box",
  overflow: "hidden auto",
  position: "relative absolute",
  left: "5px 10%",
  top: "7px 20%",
  "font-size": "12px 20px",
  "line-height": "1.5 14px",
  "text-align": "center right",
  "vertical-align": "top middle",
  "white-space": "nowrap pre-wrap",
  "flex-direction": "column row-reverse",
  "flex-wrap": "wrap",
  flex: "1 none 0_1_100px 2_1_auto",
  gap: "5px",
  order: "-1 1",
  "align-items": "center start baseline",
  "justify-content": "center space-between",
  "grid-template-columns": "1fr_1fr auto_1fr 50px_auto repeat(auto-fill,minmax(60px,1fr))",
  "grid-column": "span_2",
  float: "left right",
  clear: "both",
};
const TEXTS = ["task", " ", "a few short words ", "requestAnimationFrame", " then the next frame is drawn"];

class RandomPage {
  constructor(seed, moreDeclarations = {}) {
    this.state = seed;
    this.declarations = { ...DECLARATIONS, ...moreDeclarations };
    this.tags = ["div", "div", "div", "span", "p"];
  }

  below(limit) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  restyle(element) {
    const name = this.below(4) ? this.pick(Object.keys(this.declarations)) : "display";
    const value = this.pick(this.declarations[name].split(" ")).replaceAll("_", " ");
    element.style.setProperty(name, value);
  }

  node(depth) {
    if (depth === 0 || this.below(4) === 0) return document.createTextNode(this.pick(TEXTS));
    const element = document.createElement(this.pick(this.tags));
    for (let count = this.below(5); count > 0; count--) this.restyle(element);
    for (let count = this.below(4); count > 0; count--) element.append(this.node(depth - 1));
    return element;
  }

  change(root) {
    const elements = [...root.querySelectorAll("*")];
    const parent = this.pick([root, ...elements]);
    const element = this.pick(elements);
    const child = this.pick([...parent.childNodes]);
    const changes = [
      () => parent.insertBefore(this.node(2), child ?? null),
      () => parent.append(this.node(3)),
      () => child?.remove(),
      () => child?.nodeType === Node.TEXT_NODE && (child.data = this.pick(["", ...TEXTS])),
      () => element && !element.contains(parent) && parent.append(element),
      () => element && this.restyle(element),
      () => element && this.restyle(element),
      () => element?.style.length && element.style.removeProperty(this.pick([...element.style])),
      () => element?.classList.toggle(this.pick(["before", "after", "counted"])),
      () => element?.setAttribute(this.pick(["colspan", "rowspan", "width", "start"]), 1 + this.below(3)),
      () => root.style.setProperty("width", `${200 + this.below(300)}px`),
    ];
    this.pick(changes)();
  }
}
