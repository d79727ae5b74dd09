// Setting the text that is already there keeps the Text node; any other text replaces it.
const p = document.createElement('p');
for (const property of ['textContent', 'innerText', 'innerHTML']) {
  p.textContent = 'a';
  const old = p.firstChild;
  p[property] = 'a';
  const kept = p.firstChild === old;
  p[property] = 'b';
  console.log(property, kept, p.firstChild === old, old.data);
}
p.innerText = 'a\r\nb\n\nc\n';
console.log(p.innerHTML);
