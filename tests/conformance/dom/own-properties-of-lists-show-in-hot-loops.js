// Each loop runs often enough for the engine to cache where it found the property.
document.body.innerHTML = '<form id="form"><input></form><p id="p"></p>';
const watch = (name, read, change) => {
  const seen = new Set();
  for (let i = 0; i < 6000; i++) {
    if (i === 3000) change();
    seen.add(String(read()));
  }
  console.log(name, [...seen].join(' then '));
};
const { children } = document.body;
watch('length', () => children.length, () => document.body.append(document.createElement('i')));
watch('named', () => children.late, () => { p.id = 'late'; });
watch('hidden name', () => typeof children.item, () => { late.id = 'item'; });
watch('added', () => typeof children.namedItem, () => { children.namedItem = 1; });
watch('added again', () => children.length, () => Object.defineProperty(children, 'length', { value: 'own' }));
watch('control', () => form.method, () => { form.firstChild.name = 'method'; });
watch('dataset', () => typeof form.dataset.toString, () => form.setAttribute('data-to-string', ''));
