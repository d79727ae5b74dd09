const pixels =
  new Uint8ClampedArray(width * height * 4);
for (let i = 0; i < pixels.length; i += 4) {
  pixels.set([255, 165, 0, 255], i);
}
draw(pixels);
