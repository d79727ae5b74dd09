// WebAssembly's promises give a module, an instance or an error, after the microtasks under way.
const bytes = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 127, 3, 2, 1, 0, 7, 5, 1, 1, 102, 0, 0, 10, 6, 1, 4, 0, 65, 42, 11]);
(async () => {
  const pending = WebAssembly.instantiate(bytes).then((result) => { console.log('instantiated'); return result; });
  for (let i = 0; i < 10; i++) await null;
  console.log('microtasks');
  const { module, instance } = await pending;
  console.log(instance.exports.f(), (await WebAssembly.instantiate(module)).exports.f());
  await WebAssembly.compile(bytes.subarray(1)).catch((error) => console.log(error.name));
  const response = (type) => new Response(bytes, { headers: { 'Content-Type': type } });
  console.log((await WebAssembly.instantiateStreaming(response('application/wasm'))).instance.exports.f());
  await WebAssembly.compileStreaming(response('text/plain')).catch((error) => console.log(error.name));
})();
