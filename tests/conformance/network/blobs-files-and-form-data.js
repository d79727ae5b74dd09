// Blob, File, FileReader, FormData and blob: URLs.
const read = (method, blob, ...rest) => new Promise((resolve) => {
  const reader = new FileReader();
  const events = [];
  for (const type of ['loadstart', 'progress', 'load', 'abort', 'error', 'loadend']) {
    reader.addEventListener(type, (e) => events.push(`${type}:${reader.readyState}(${e.loaded}/${e.total})`));
  }
  reader.addEventListener('loadend', () => resolve(console.log(method, escape(reader.result), events.join(' '))));
  reader[method](blob, ...rest);
});
(async () => {
  const blob = new Blob(['é', new Uint8Array([33]), new Blob(['b']), 7], { type: 'Text/X' });
  console.log(blob.size, blob.type, await blob.text(), new Blob().size, new Blob([], { type: 'é' }).type === '');
  for (const range of [[2], [-2], [1, -1], [4, 2], [-9, 9], [NaN, 2.5]]) console.log(range.join(), blob.slice(...range).size);
  console.log(blob.slice(0, 1, 'A/B').type, escape(await new Blob(['a\r\nb'], { endings: 'native' }).text()));
  try { new Blob('text'); } catch (error) { console.log(error.name, error.message); }
  const file = structuredClone(new File([blob], 'a/b', { lastModified: 5.5 }));
  console.log(file instanceof Blob, `${file}`, file.name, file.size, file.lastModified, Math.abs(new File([], '').lastModified - Date.now()) < 1000);

  await read('readAsText', blob);
  await read('readAsText', blob, 'latin1');
  await read('readAsDataURL', blob);
  await read('readAsBinaryString', blob);
  await read('readAsArrayBuffer', blob);
  await read('readAsDataURL', new Blob());
  const reader = new FileReader();
  reader.onabort = reader.onloadend = reader.onload = (e) => console.log(e.type, reader.readyState, String(reader.result), reader.error.name);
  reader.readAsText(blob);
  try { reader.readAsText(blob); } catch (error) { console.log(error.name, error.message); }
  reader.abort();

  const form = new FormData();
  form.append('a', 1);
  form.append('b', blob);
  form.append('a', file, 'other');
  form.append('c', file);
  console.log(form.get('b').name, form.getAll('a')[1].name, form.get('c') === file, String(form.get('none')), [...form.keys()].join());
  form.set('a', 'last');
  form.delete('c');
  console.log([...form].join(' '), form.has('c'));

  const url = URL.createObjectURL(blob);
  const pending = fetch(url);
  URL.revokeObjectURL(url);
  const response = await pending;
  console.log(url.startsWith(`blob:${location.origin}/`), response.type, JSON.stringify([...response.headers]), await response.text());
  await fetch(url).catch((error) => console.log('revoked', error.message));
})();
