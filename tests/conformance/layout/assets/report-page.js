// Prints the rectangle of every element of a whole page.
addEventListener("load", () => {
  for (const element of document.querySelectorAll("body, body *:not(script, option)")) {
    const { x, y, width, height } = element.getBoundingClientRect();
    console.log(element.localName, ...[x, y, width, height].map((value) => Math.round(value * 10) / 10));
  }
});
