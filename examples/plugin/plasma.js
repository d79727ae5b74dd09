// This script runs in a plugin process. docs/plugins.md lists what it can use.
const pixels = new Uint8ClampedArray(width * height * 4).fill(255);

/** @param {number} time */
function drawFrame(time) {
  const phase = time / 300;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const wave = Math.sin(x / 16 + phase) + Math.sin((x + y) / 24 - phase);
      pixels[at] = 128 + 60 * wave;
      pixels[at + 1] = 150 - 30 * wave;
      pixels[at + 2] = 220;
    }
  }
  draw(pixels);
  if (time < 3000) requestAnimationFrame(drawFrame);
}
requestAnimationFrame(drawFrame);

/** @param {number} milliseconds */
function work(milliseconds) {
  const end = performance.now() + milliseconds;
  while (performance.now() < end);
  return `${milliseconds} ms of work`;
}

// The same work, asked for in two ways.
self.onmessage = (event) => postMessage(work(event.data));
self.oncall = work;
