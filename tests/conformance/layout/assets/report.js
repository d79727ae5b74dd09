// Prints a line for each <section>: its height, then the rectangles of its elements from its corner.

// Chromium may give an inline box a rectangle for each run of text; this joins those of one line.
function lineRects(element) {
  const lines = [];
  for (const rect of element.getClientRects()) {
    const last = lines.at(-1);
    if (last?.y === rect.y && last.height === rect.height) last.width = rect.right - last.x;
    else lines.push(DOMRect.fromRect(rect));
  }
  return lines;
}

addEventListener("load", () => {
  const round = (value) => Math.round(value * 10) / 10;
  for (const section of document.querySelectorAll("section")) {
    const origin = section.getBoundingClientRect();
    const describe = (rect) =>
      [rect.x - origin.x, rect.y - origin.y, rect.width, rect.height].map(round).join(" ");
    const elements = [...section.querySelectorAll("*:not([data-skip], [data-skip] *)")];
    const rects = elements.map((element) => lineRects(element).map(describe).join(", "));
    console.log(`${section.title}: ${round(origin.height)} | ${rects.join(" | ")}`);
  }
});
