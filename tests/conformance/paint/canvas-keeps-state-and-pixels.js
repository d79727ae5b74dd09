// A canvas ignores bad values, saves and restores its state, and gives back the pixels that were drawn.
const canvas = document.createElement('canvas');
const c = canvas.getContext('2d');
const pixel = (x, y) => c.getImageData(x, y, 1, 1).data.join();
const attempt = (action) => { try { return action(); } catch (error) { return error.name; } };
console.log(c === canvas.getContext('2d'), c.canvas === canvas, canvas.getContext('none') === null, `${c}`);
console.log(c.fillStyle, c.font, c.lineWidth, c.lineCap, c.globalAlpha, c.shadowColor, c.globalCompositeOperation);

Object.assign(c, { fillStyle: 'rebeccapurple', strokeStyle: 'rgb(1 2 3 / 50%)', lineWidth: 2.5, lineJoin: 'round' });
c.save();
Object.assign(c, { fillStyle: 'no colour', lineWidth: -1, lineJoin: 'wavy', globalAlpha: 2, textAlign: 'center' });
c.setLineDash([1, 2, 3]);
console.log(c.fillStyle, c.strokeStyle, c.lineWidth, c.lineJoin, c.globalAlpha, c.textAlign, c.getLineDash().join());
c.restore();
c.restore();
console.log(c.textAlign, c.getLineDash().length);

c.fillRect(20, 20, -10, -10);
c.fillRect(0, 0, NaN, 100);
c.clearRect(18, 18, 5, 5);
console.log(pixel(10, 10), pixel(9, 9), pixel(19, 19), pixel(-5, 0));

c.translate(100, 0);
c.rect(0, 0, 50, 50);
c.resetTransform();
c.rect(110, 10, 30, 30);
console.log(c.isPointInPath(120, 20), c.isPointInPath(120, 20, 'evenodd'), c.isPointInPath(20, 20), c.isPointInStroke(101, 5));
c.clip('evenodd');
c.fillStyle = 'red';
c.fillRect(0, 0, 300, 150);
console.log(pixel(105, 5), pixel(120, 20), pixel(10, 10));

canvas.width = 4;
console.log(pixel(0, 0), c.fillStyle);
c.putImageData(new ImageData(new Uint8ClampedArray([9, 8, 7, 255, 255, 0, 0, 128]), 2), 3, 0);
c.drawImage(canvas, -3, 1);
console.log(pixel(3, 0), pixel(0, 1), pixel(4, 0));

console.log(attempt(() => c.arc(0, 0, -1, 0, 1)), attempt(() => c.getImageData(0, 0, 0, 1)),
  attempt(() => c.createLinearGradient(0, 0, 1, 1).addColorStop(2, 'red')), attempt(() => c.fill('sideways')),
  attempt(() => c.drawImage({}, 0, 0)), attempt(() => c.roundRect(0, 0, 1, 1, [])));
c.font = '20px monospace';
console.log(c.font, Math.round(c.measureText('abcde').width));

const svg = '<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" width="8" viewBox="0 0 2 1">' +
  '<style>.a { fill: blue }</style><rect class="a" width="1" height="1"/><path style="fill: lime" d="M1 0h1v1h-1z"/></svg>';
(async () => {
  for (const source of [canvas.toDataURL(), `data:image/svg+xml,${encodeURIComponent(svg)}`]) {
    const image = Object.assign(new Image(), { src: source });
    await image.decode();
    canvas.width = 8;
    c.drawImage(image, 0, 0);
    console.log(image.naturalWidth, image.naturalHeight, pixel(0, 1), pixel(6, 1));
  }
})();
